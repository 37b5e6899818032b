/* A student's written answers: the file answers.md in each lab's folder. */
#ifndef GRADER_COURSE_ANSWERS_H
#define GRADER_COURSE_ANSWERS_H

#include "grader/course/labs.h"

#define ANSWERS_FILE "answers.md"

/* Reads them as UTF-8 that is safe to print, for the caller to free. `folder` is laid out like
 * labs/. A file that cannot be read gives the reason as its text, and a missing one gives NULL. */
char *answers_read(const char *folder, uint8_t lab);

/* Whether nothing is written under any question's heading. */
bool answers_are_blank(const char *folder, uint8_t lab);

#endif
