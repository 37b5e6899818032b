/* Grades one lab, and tells the student what to do about each failure. */
#ifndef GRADER_GRADING_GRADE_H
#define GRADER_GRADING_GRADE_H

#include "grader/grading/plan.h"
#include "grader/grading/result.h"

/* Returns false if the grader broke. The result then means nothing. */
bool grade_lab(const GradePlan *plan, uint8_t lab, LabResult *result, Problem *problem);

#endif
