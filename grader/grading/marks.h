/* Builds a lab's code, runs each check once the check that it needs has passed, and adds up the
 * points. The result is the same with any number of workers. */
#ifndef GRADER_GRADING_MARKS_H
#define GRADER_GRADING_MARKS_H

#include "grader/grading/plan.h"
#include "grader/grading/result.h"

/* Also sets `refused` to the modules that did not build, where that is known.
 * Returns false if the grader broke. */
bool marks_give(const GradePlan *plan, uint8_t lab, LabResult *result, ModuleSet *refused,
                Problem *problem);

#endif
