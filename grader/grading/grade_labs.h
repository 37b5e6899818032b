/* Grades several labs in parallel, and reports them in order. */
#ifndef GRADER_GRADING_GRADE_LABS_H
#define GRADER_GRADING_GRADE_LABS_H

#include "grader/grading/plan.h"
#include "grader/grading/result.h"

typedef struct {
    size_t count;
    uint8_t labs[LAB_COUNT];
    GradePlan plans[LAB_COUNT]; /* all with the same `workers`, `seeds` and `progress` */
    LabResult *results;         /* room for `count` */

    /* Is called for each lab, by its place in this list, once it and all before it are graded. May
     * be NULL. */
    void (*report)(void *context, size_t index);
    void *context;
} LabList;

/* Returns false if the grader broke, after reporting the labs before the one that it broke on. */
bool grade_labs(const LabList *list, Problem *problem);

#endif
