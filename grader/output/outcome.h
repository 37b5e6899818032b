/* How a command ends. These are the exit statuses. */
#ifndef GRADER_OUTPUT_OUTCOME_H
#define GRADER_OUTPUT_OUTCOME_H

typedef enum {
    OUTCOME_SUCCESS,
    OUTCOME_FAILED, /* a check failed, or lab code did */
    OUTCOME_BAD_INPUT,
    OUTCOME_BROKE, /* the grader itself; never a student's zero */
} Outcome;

#endif
