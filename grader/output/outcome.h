/* How a command ends. These are the exit statuses. */
#ifndef GRADER_OUTPUT_OUTCOME_H
#define GRADER_OUTPUT_OUTCOME_H

#include <stdbool.h>

typedef enum {
    OUTCOME_SUCCESS,
    OUTCOME_FAILED, /* a check failed, or lab code did */
    OUTCOME_BAD_INPUT,
    OUTCOME_BROKE, /* the grader itself; never a student's zero */
} Outcome;

/* For a command that cannot go on. A file that the user named is their input, even if its disk is
 * full. One that netlab chose for itself is not. */
static inline Outcome outcome_of_refusal(bool is_netlabs_own_file) {
    return is_netlabs_own_file ? OUTCOME_BROKE : OUTCOME_BAD_INPUT;
}

#endif
