/* Each student's final mark for one lab: the grader's score, the mark by hand and the late penalty,
 * against their row of a gradebook. A mark that cannot be known has a reason instead. */
#ifndef GRADER_GRADEBOOK_LAB_MARKS_H
#define GRADER_GRADEBOOK_LAB_MARKS_H

#include "grader/class/by_hand.h"
#include "grader/gradebook/fraction.h"
#include "grader/gradebook/lateness.h"

/* There is one for each member of a group, and one for a hand-in that has no row. */
typedef struct {
    const json_t *hand_in; /* its entry in batch.json */
    Student from;
    size_t row; /* of the gradebook, or 0 */
    HandEntry hand;
    Fraction earned; /* before any penalty */
    Lateness lateness;
    bool is_set_aside; /* staff have said that it belongs to nobody */
    Problem unknown;   /* why there is no mark; or empty */
} StudentMark;

typedef struct {
    const char *folder; /* that batch wrote */
    const Policy *policy_here;
    bool was_policy_named;
    const ClassList *book;
    const char *roster; /* or NULL for the one in that folder, if it has one */
    const char *match;  /* the heading of the one column to find students by, or NULL */
} MarksRequest;

typedef struct {
    const char *folder;
    json_t *summary;
    uint8_t lab;
    Policy *policy;
    ByHand by_hand;
    const char *roster_path;
    ClassRoster roster;
    Matcher matcher;
    Worksheet worksheet; /* its list is NULL if neither sheet is Moodle's worksheet */
    StudentMark *list;
    size_t count;
    json_t *warnings; /* an array of lines about no one hand-in */
} LabMarks;

/* They must not be moved, and must be closed even after a failure. */
bool lab_marks_open(LabMarks *marks, const MarksRequest *request, Problem *problem);
void lab_marks_close(LabMarks *marks);

/* What Moodle says of the student in a row of the gradebook. */
Submission lab_marks_submission(const LabMarks *marks, size_t row);

typedef enum { MAXIMUM_FROM_SHEET, MAXIMUM_FROM_ROSTER, MAXIMUM_FROM_WEIGHT } MaximumSource;

/* What a column of the gradebook is out of, in hundredths. */
int64_t lab_marks_maximum(const LabMarks *marks, size_t column, MaximumSource *source);

static inline bool student_mark_is_known(const StudentMark *mark) {
    return mark->unknown.text[0] == '\0';
}

/* With its late penalty. */
Fraction student_mark_fraction(const LabMarks *marks, const StudentMark *mark);

#endif
