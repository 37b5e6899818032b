/* by-hand.csv: what only the instructor knows. They fill in each student's mark for the written
 * answers, and when they handed in. */
#ifndef GRADER_CLASS_BY_HAND_H
#define GRADER_CLASS_BY_HAND_H

#include "grader/class/sheet.h"
#include "grader/class/student.h"
#include "grader/course/home.h"

#include <time.h>

/* In hundredths. */
enum { MOST_OUT_OF = 100 * 1000 * 1000 };

/* Makes it, or adds a row for each student that it lacks. */
bool by_hand_prepare(const Home *home, const json_t *summary, const char *folder, Problem *problem);

typedef struct {
    Path path;
    Sheet sheet;
    size_t folder, score, out_of, handed_in; /* columns */
    json_t *rows;                            /* an object: each student's row, under their folder */
} ByHand;

/* It must not be moved, and must be closed even after a failure. */
bool by_hand_open(ByHand *table, const char *folder, Problem *problem);
void by_hand_close(ByHand *table);

typedef struct {
    int64_t score, out_of; /* in hundredths; `out_of` is 0 if there is no mark yet */
    time_t handed_in;      /* or 0 */
} HandEntry;

/* Returns false if that student's row has something wrong in it. */
bool by_hand_get(const ByHand *table, const Student *student, HandEntry *entry, Problem *problem);

#endif
