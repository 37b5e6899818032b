/* What a check's match leaves in build/runs: its recording if it failed, and anything printed. */
#ifndef GRADER_GRADING_EVIDENCE_H
#define GRADER_GRADING_EVIDENCE_H

#include "grader/course/home.h"
#include "grader/grading/result.h"
#include "grader/os/spool.h"

typedef struct {
    Spool recording, log;
    bool keeps_causes_back;
} Evidence;

/* Writes the files, and names them in the result. `finding` is read only if the check failed. */
bool evidence_keep(const Evidence *evidence, const Home *home, const Finding *finding,
                   CheckResult *result, Problem *problem);

/* Removes what an earlier run of this check left, so that nobody studies the wrong match. */
void evidence_discard(const Home *home, const Check *check);

#endif
