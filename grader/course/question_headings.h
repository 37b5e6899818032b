/* Decides which lines of a document start the answer to a question.
 *
 * A writer keeps to one kind of line for the questions: "##" headings, bold text, or a numbered
 * list. That kind is found first. A line of another kind, such as a subheading, starts an answer
 * only if the question has no heading of the usual kind. */
#ifndef GRADER_COURSE_QUESTION_HEADINGS_H
#define GRADER_COURSE_QUESTION_HEADINGS_H

#include "grader/course/questions.h"

typedef struct {
    QuestionMatch match;
    bool starts_answer;
} QuestionHeading;

/* Returns one entry for each line, for the caller to free, or NULL if memory runs out. Where a
 * block that was left open hides a question's heading, the document is parsed again from there. */
QuestionHeading *question_headings_find(Markdown *document, const Questions *questions);

#endif
