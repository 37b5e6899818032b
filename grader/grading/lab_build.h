/* Builds the code that plays a lab's matches. */
#ifndef GRADER_GRADING_LAB_BUILD_H
#define GRADER_GRADING_LAB_BUILD_H

#include "grader/compile/library.h"
#include "grader/grading/plan.h"

typedef struct {
    BuildEnd end;
    Library own, opponent;
    const Library *last; /* the one that `end` is about */
} LabBuild;

void lab_build(LabBuild *build, const GradePlan *plan, uint8_t lab, bool sanitized);

/* The same without the sanitizers. When a student grades a whole lab with a worker to spare, that
 * worker meanwhile puts the sanitized build in the cache. */
void lab_build_plain(LabBuild *build, const GradePlan *plan, uint8_t lab);

#endif
