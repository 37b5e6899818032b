/* The figures of a recording or of a probe run, as text and as JSON. */
#ifndef GRADER_OUTPUT_NETWORK_FIGURES_H
#define GRADER_OUTPUT_NETWORK_FIGURES_H

#include "net/formats/trace.h"
#include "net/simulated/probe_run.h"

#include <jansson.h>

/* `figures` are those of its round trips, if it is a ping log. */
void trace_print(const Trace *trace, const SampleFigures *figures);
json_t *json_of_trace(const Trace *trace, const SampleFigures *figures);

typedef enum { WAY_UP, WAY_DOWN, WAY_ROUND_TRIP, WAY_COUNT } Way;

void probe_runs_print(const ProbeRun probe_runs[WAY_COUNT]);
json_t *json_of_probe_run(const ProbeRun *probe_run, Way way);

#endif
