/* The figures of a recording or of a survey, as text and as JSON. */
#ifndef GRADER_OUTPUT_NETWORK_FIGURES_H
#define GRADER_OUTPUT_NETWORK_FIGURES_H

#include "net/read/trace.h"
#include "net/survey.h"

#include <jansson.h>

/* `figures` are those of its round trips, if it is a ping log. */
void trace_print(const Trace *trace, const SampleFigures *figures);
json_t *json_of_trace(const Trace *trace, const SampleFigures *figures);

typedef enum { WAY_UP, WAY_DOWN, WAY_ROUND_TRIP, WAY_COUNT } Way;

void surveys_print(const Survey surveys[WAY_COUNT]);
json_t *json_of_survey(const Survey *survey, Way way);

#endif
