/* A recording of one student's own, made from a wrong solution, for them to diagnose. */
#ifndef GRADER_CLASS_MYSTERY_H
#define GRADER_CLASS_MYSTERY_H

#include "grader/class/policy/policy.h"
#include "grader/grading/mistake.h"

typedef struct {
    Mistake mistake;
    const char *seen; /* what the check said */
    const char
        *recording; /* in the work folder, until the next is made; it says when, and not what */
} Mystery;

/* The same policy, lab and student always give the same one. */
bool mystery_make(Mystery *mystery, const Home *home, const Policy *policy, uint8_t lab,
                  const char *who, Problem *problem);

#endif
