/* Runs one check on each of the plan's seeds, until it fails. */
#ifndef GRADER_GRADING_CHECK_SEEDS_H
#define GRADER_GRADING_CHECK_SEEDS_H

#include "grader/grading/check_run.h"

/* `first` is the run on the first seed. The result is that of the lowest seed that fails, whatever
 * the number of workers. Returns false if the grader broke. */
bool check_seeds_play(const CheckRun *first, size_t workers, CheckResult *result, Problem *problem);

#endif
