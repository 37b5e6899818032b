/* Which of a student's files is the one that they meant to hand in. */
#ifndef GRADER_CLASS_RANK_H
#define GRADER_CLASS_RANK_H

#include "grader/class/finds.h"

typedef enum { FIT_NONE, FIT_AS_STARTER, FIT_BY_CONTENT, FIT_BY_NAME } Fit;

/* A file's name, without what is added on the way: "ping-1.c", "ping (2).c" and "ping.c.txt" all
 * give "ping.c". */
Path rank_plain_name(const char *label);

/* The lab whose folder it is in, or LAB_COUNT. */
uint8_t rank_lab_folder(const char *label);

/* Whether it is in a part of the course that students do not write. */
bool rank_is_courses(const char *label);

/* Positive if `a` is the better, negative if `b` is, and 0 if nothing tells them apart. `why` is
 * set to words about the better one. */
int rank_compare(const Find *a, Fit a_fit, const Find *b, Fit b_fit, const char **why);

#endif
