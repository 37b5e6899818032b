/* What a check's match leaves in build/runs: its recording if it failed, and anything printed. */
#ifndef GRADER_GRADING_ARTIFACTS_H
#define GRADER_GRADING_ARTIFACTS_H

#include "grader/course/home.h"
#include "grader/grading/result.h"
#include "grader/os/mem_file.h"

typedef struct {
    MemFile recording, log;
    bool keeps_causes_back;
} Artifacts;

/* Writes the files, and names them in the result. `finding` is read only if the check failed. */
bool artifacts_keep(const Artifacts *artifacts, const Home *home, const Finding *finding,
                    CheckResult *result, Problem *problem);

/* Removes what an earlier run of this check left, so that nobody studies the wrong match. */
void artifacts_discard(const Home *home, const CheckResult *result);

#endif
