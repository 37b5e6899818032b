/* by-hand.csv: what only the instructor knows. For each hand-in they can fill in the mark for its
 * written answers, when it came, whose it is, a comment, and a mark that replaces all the rest. */
#ifndef GRADER_CLASS_BY_HAND_H
#define GRADER_CLASS_BY_HAND_H

#include "grader/class/sheet.h"
#include "grader/class/student.h"
#include "grader/course/home.h"

#include <time.h>

/* In hundredths. */
enum { MOST_OUT_OF = 100 * 1000 * 1000 };

#define CHECK_WORD "check"

/* Makes it, or adds a row for each student that it lacks. If a student has resubmitted, it puts
 * CHECK_WORD before what was typed for their earlier upload. */
bool by_hand_prepare(const Home *home, const json_t *summary, const char *folder, Problem *problem);

typedef struct {
    const char *path;
    Sheet sheet;
    size_t folder, score, out_of, handed_in;        /* columns */
    size_t name, id, belongs_to, override, comment; /* these may be NO_COLUMN */
    json_t *rows; /* an object: each student's row, under their folder */
} ByHand;

/* It must not be moved, and must be closed even after a failure. */
bool by_hand_open(ByHand *table, const char *folder, Problem *problem);
void by_hand_close(ByHand *table);

typedef struct {
    int64_t score, out_of; /* in hundredths; `out_of` is 0 if there is no mark yet */
    time_t handed_in;      /* or 0 */
    bool needs_check;      /* it was typed for an earlier upload, and only `belongs_to` is read */
    bool has_override;
    int64_t override; /* the final mark, in hundredths of a per cent */
    Name belongs_to;  /* students with semicolons between them, or "nobody"; or empty */
} HandEntry;

/* Empty if there is none. by_hand_get has checked its length. */
const char *by_hand_comment(const ByHand *table, const Student *student);

/* Refuses the mistakes that no one row shows, such as a mark beside a folder that none of these
 * hand-ins has. */
bool by_hand_check(const ByHand *table, const json_t *marks, Problem *problem);

/* Returns false if that student's row has something wrong in it. */
bool by_hand_get(const ByHand *table, const Student *student, HandEntry *entry, Problem *problem);

#endif
