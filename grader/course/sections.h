/* Splits a Markdown text into one section for each question.
 *
 * The result is a new JSON object from a question's key to its text, or NULL if memory runs out.
 * Text before the first question has the key "". A question with no heading has no member. */
#ifndef GRADER_COURSE_SECTIONS_H
#define GRADER_COURSE_SECTIONS_H

#include "grader/course/questions.h"

#include <jansson.h>

/* `text` is UTF-8. Every line of it, headings included, is in exactly one section. If a question
 * has several headings, their parts are joined in order. */
json_t *sections_split(const char *text, const Questions *questions);

/* The same for the part of a lab's staff notes under "## Rubric", without its code fences. */
json_t *sections_of_rubric(const char *notes, const Questions *questions);

#endif
