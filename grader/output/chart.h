/* Small plots against time, in plain characters. */
#ifndef GRADER_OUTPUT_CHART_H
#define GRADER_OUTPUT_CHART_H

#include "net/simulated/capacity.h"
#include "net/simulated/samples.h"

/* The round trips of the first `count` probes, and where they were lost. */
void chart_round_trips(const Samples *samples, size_t count);

/* The rate through one loop of a trace. */
void chart_capacity(const Capacity *capacity);

#endif
