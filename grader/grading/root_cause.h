/* Finds out whether a check failed for a cause outside its lab: an earlier lab, whose code runs in
 * this one too, or an experiment's network. */
#ifndef GRADER_GRADING_ROOT_CAUSE_H
#define GRADER_GRADING_ROOT_CAUSE_H

#include "grader/grading/plan.h"
#include "grader/grading/result.h"

/* `refused` is what marks_give set. If earlier labs are the cause, words that in the result and
 * sets `culprits` to their modules. Returns false if the grader broke. */
bool root_cause_in_earlier_labs(const GradePlan *plan, uint8_t lab, ModuleSet refused,
                                CheckResult *failure, ModuleSet *culprits, Problem *problem);

/* Words whether the reference fails on the plan's network too. Returns false if the grader broke.
 */
bool root_cause_in_network(const GradePlan *plan, uint8_t lab, CheckResult *failure,
                           Problem *problem);

#endif
