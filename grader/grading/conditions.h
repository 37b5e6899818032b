/* Puts a scenario's network into words. */
#ifndef GRADER_GRADING_CONDITIONS_H
#define GRADER_GRADING_CONDITIONS_H

#include "grader/os/text.h"
#include "sim/scenario.h"

/* "fibre (round trip 14 ms, jitter 1 ms, loss 0.0%), a blackout from 2.0 to 5.0 s, seed 7" */
Text conditions_describe(const Scenario *scenario, uint64_t seed);

#endif
