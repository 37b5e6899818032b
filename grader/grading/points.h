/* What each check is worth, once an instructor's course file has reweighted or dropped some. */
#ifndef GRADER_GRADING_POINTS_H
#define GRADER_GRADING_POINTS_H

#include "grader/os/text.h"
#include "grader/referee/check.h"

enum { MAX_CHECK_POINTS = 100 };

/* The changes to one lab, in the order of its checks. All zeros changes nothing. */
typedef struct {
    bool is_changed[MAX_CHECKS];
    uint8_t points[MAX_CHECKS];
} PointChanges;

/* Returns false if that check has been changed already. */
bool points_change(PointChanges *changes, uint8_t lab, const Check *check, uint8_t points);

uint8_t points_of_check(const PointChanges *changes, uint8_t lab, const Check *check);
uint32_t points_of_lab(const PointChanges *changes, uint8_t lab);

/* A check that is worth nothing is not run. The exception is one that needs no other check: it
 * shows that the technique is there at all, and without it a starter could earn points. */
bool points_is_dropped(const PointChanges *changes, uint8_t lab, const Check *check);

/* A line such as "4.5 = 20" for each check whose points are not the usual ones. */
const char *points_list(const PointChanges *changes, uint8_t lab);

#endif
