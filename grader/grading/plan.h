/* What to grade, and how. */
#ifndef GRADER_GRADING_PLAN_H
#define GRADER_GRADING_PLAN_H

#include "grader/course/sources.h"
#include "grader/grading/points.h"
#include "grader/grading/shrunk_case.h"
#include "grader/referee/check.h"

typedef struct {
    const Home *home;
    Sources sources;
    const Sources *opponent; /* plays the odd nodes of every match; may be NULL */
    uint64_t seed;
    uint32_t seeds;    /* a check must pass on this many, counting up from `seed` */
    const Check *only; /* runs this check alone, whatever it needs; may be NULL */
    /* The one match that `only` plays, in place of its own. May be NULL. */
    const ShrunkCase *shrunk;
    bool in_process;

    /* Plays each match first with all peers in one confined process, where that is safe. This gives
     * the same results: sooner for a check that passes, and later for one that fails. */
    bool tries_shared_process;

    size_t workers; /* how many checks or seeds run at a time; 0 or 1 runs them in this process */

    PointChanges points;
    const FailureLocation
        *stop; /* where a debugger is to stop, without the sanitizers; may be NULL */

    /* Makes it an experiment, which gives no points: every check is played, and on this network in
     * place of its own. May be NULL. */
    const Spec *network;

    /* Works only for the marks: looks for no earlier cause, and keeps no recording or log. */
    bool marks_only;
    bool verifies_findings; /* the grader breaks if a judge marks a moment that the match lacks */

    /* A folder of this process's own that gets a copy of each recording and log, since another
     * netlab may replace those in build/runs at any time. May be NULL. */
    const char *copies;

    bool keeps_causes_back; /* a recording says when it went wrong, and not what or why */

    /* Is told of each check as it starts on a seed, counted from 0. May be NULL. */
    void (*progress)(const Check *check, uint32_t nth_seed, uint32_t seeds);
} GradePlan;

#endif
