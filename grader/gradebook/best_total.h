/* One student's course total. It spends their slip days, and chooses the labs to drop, in the way
 * that gives the highest total. */
#ifndef GRADER_GRADEBOOK_BEST_TOTAL_H
#define GRADER_GRADEBOOK_BEST_TOTAL_H

#include "grader/gradebook/fraction.h"

typedef struct {
    int64_t weight;  /* 0 if the lab does not count for this student */
    Fraction earned; /* before any penalty */
    int64_t days_late, late_penalty;
} CountedLab;

typedef struct {
    Fraction fraction;
    LabSet dropped;
    int64_t slip_days[LAB_COUNT]; /* spent on each lab; none is spent that gains nothing */
} CourseTotal;

/* At least one lab must have a weight, and one is always kept. `slip_days` is at most
 * MAX_SLIP_DAYS. */
CourseTotal best_total(const CountedLab labs[LAB_COUNT], int64_t slip_days, int64_t drop_lowest);

#endif
