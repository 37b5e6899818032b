/* A lab's hints.md: a heading "## Part N: title" for each part, and numbered steps under it. */
#ifndef GRADER_COURSE_HINTS_H
#define GRADER_COURSE_HINTS_H

#include "grader/course/home.h"

#include <stdint.h>

enum { HINT_STEPS = 3 };

typedef struct {
    const char *title;
    const char *steps[HINT_STEPS];
} Hints;

bool hints_read(Hints *hints, const Home *home, uint8_t lab, uint8_t part, Problem *problem);

/* Counts one more asking about a part, and sets how many steps have now been asked for. */
bool hints_advance(const Home *home, uint8_t lab, uint8_t part, size_t *steps, Problem *problem);

#endif
