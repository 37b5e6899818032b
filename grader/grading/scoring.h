/* Turns the verdicts of a lab's checks into its score. */
#ifndef GRADER_GRADING_SCORING_H
#define GRADER_GRADING_SCORING_H

#include "grader/grading/result.h"

/* The first failed check that this one needs, directly or through others, or NULL. */
const Check *scoring_failed_need(const LabResult *lab, const Check *check);

/* Gives each check its points, and the lab its score. */
void scoring_add_up(LabResult *lab);

#endif
