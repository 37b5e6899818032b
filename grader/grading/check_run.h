/* Runs one check on one seed: plays its matches, judges them, and keeps the artifacts. */
#ifndef GRADER_GRADING_CHECK_RUN_H
#define GRADER_GRADING_CHECK_RUN_H

#include "grader/compile/library.h"
#include "grader/grading/plan.h"
#include "grader/grading/result.h"

typedef struct {
    const GradePlan *plan;
    const Check *check;
    const Library *own;
    const Library *opponent; /* may be NULL */
    uint64_t seed;
    bool keeps_artifacts; /* in build/runs */
    bool may_print;       /* the code of either side */
} CheckRun;

/* Sets the result's status, and what it says of a failure. Returns false if the grader broke. */
bool check_run_play(const CheckRun *check_run, CheckResult *result, Problem *problem);

/* Plays and judges one scenario, and keeps nothing. The finding's `saw` is empty if it passes. */
bool check_run_try(const CheckRun *check_run, uint8_t round, const Scenario *scenario,
                   Finding *finding, Problem *problem);

#endif
