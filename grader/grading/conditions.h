/* Puts a scenario's network into words. */
#ifndef GRADER_GRADING_CONDITIONS_H
#define GRADER_GRADING_CONDITIONS_H

#include "grader/os/text.h"
#include "sim/scenario.h"

/* "\"delay 30ms\" each way, a blackout between 2.0 and 5.0 s, seed 7" */
const char *conditions_describe(const Scenario *scenario, uint64_t seed);

#endif
