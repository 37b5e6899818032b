/* What Moodle's grading worksheet says of each student's submission. */
#ifndef GRADER_GRADEBOOK_WORKSHEET_H
#define GRADER_GRADEBOOK_WORKSHEET_H

#include "grader/gradebook/class_list.h"

#include <time.h>

typedef struct {
    const ClassList *list;
    size_t status, submitted_at, due; /* columns; each may be NO_COLUMN */
    bool is_english;
    Name usual_state; /* in another language, this is taken to mean "Submitted for grading" */
} Worksheet;

/* `has_hand_in` has an entry for each row. */
Worksheet worksheet_of(const ClassList *list, const bool *has_hand_in);

typedef enum {
    SUBMISSION_UNSTATED, /* the status is empty, or its column was deleted */
    SUBMISSION_SUBMITTED,
    SUBMISSION_DRAFT,
    SUBMISSION_OTHER,
    SUBMISSION_UNREADABLE, /* the status column cannot be found in this language */
} SubmissionState;

/* All zeros says nothing. */
typedef struct {
    SubmissionState state;
    Name state_words;
    bool is_late; /* by Moodle's own deadline */
    bool has_unreadable_time, has_unreadable_extension;
    time_t submitted_at; /* or 0 */
    time_t extension;    /* the student's own deadline, or 0 */
} Submission;

Submission worksheet_read(const Worksheet *worksheet, size_t row);

/* Only the time, or 0 if it cannot be read. */
time_t worksheet_submitted_at(const ClassList *list, size_t row);

#endif
