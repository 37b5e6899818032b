/* Works out each student's final mark, and puts it in their row of the instructor's gradebook. */
#ifndef GRADER_CLASS_GRADEBOOK_H
#define GRADER_CLASS_GRADEBOOK_H

#include "grader/class/policy.h"
#include "grader/class/roll.h"

typedef struct {
    const json_t *summary;
    const char *folder; /* of the marks */
    const Policy *policy;
    Roll *roll;
    size_t column;
} Gradebook;

/* Sets the `fill` of the rows. Returns an array of workings, with an object for each hand-in, as in
 * docs/commands.md; and adds to `warnings` a line for whatever is about no hand-in. Returns NULL if
 * by-hand.csv is wrong. */
json_t *gradebook_fill(const Gradebook *book, json_t *warnings, Problem *problem);

#endif
