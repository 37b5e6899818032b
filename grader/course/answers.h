/* A student's written answers: the file answers.md in each lab's folder. */
#ifndef GRADER_COURSE_ANSWERS_H
#define GRADER_COURSE_ANSWERS_H

#include "grader/course/labs.h"
#include "grader/course/questions.h"
#include "grader/os/files.h"

#define ANSWERS_FILE "answers.md"

/* `folder` is laid out like labs/. */
const char *answers_path(const char *folder, uint8_t lab);

/* Reads them as UTF-8 that is safe to print, for the caller to free. A file that cannot be read
 * gives the reason as its text, and a missing one gives NULL. */
char *answers_read(const char *path);

/* Whether the file is missing, or has only a title, the instruction and the questions' headings. */
bool answers_are_blank(const char *path);

/* The questions of the course's own answer sheet at `path`. A missing file has none. */
Questions answers_questions(const char *path);
size_t answers_count_questions(const char *path);

#endif
