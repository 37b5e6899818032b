/* The questions of an answer sheet, and how well a line of Markdown names one of them. */
#ifndef GRADER_COURSE_QUESTIONS_H
#define GRADER_COURSE_QUESTIONS_H

#include "grader/course/markdown.h"

enum { MAX_QUESTIONS = 100, WORDS_BYTES = 160 };

/* Lower-case words with one space between them, and no punctuation or leading "the". */
typedef struct {
    char text[WORDS_BYTES];
} Words;

typedef struct {
    unsigned number; /* 0 if it has only a title */
    Words title;
} Question;

typedef struct {
    Question list[MAX_QUESTIONS];
    size_t count;
} Questions;

typedef enum {
    NUMBER_NONE,
    NUMBER_BARE,       /* "2 things I noticed" */
    NUMBER_PUNCTUATED, /* "2. Rates", "2) Rates", or "2" alone */
    NUMBER_PREFIXED,   /* "Question 2" or "Q2" */
} NumberForm;

/* A line, read as if it were a question's heading. */
typedef struct {
    NumberForm form;
    unsigned number;
    Words title;       /* all that follows the number */
    Words short_title; /* the same, up to a colon or the end of bold text */
} QuestionLabel;

/* From the weakest evidence to the strongest. */
typedef enum {
    MATCH_NONE,
    MATCH_WEAK,     /* a bare number, or most words of the title */
    MATCH_NUMBER,   /* a punctuated number */
    MATCH_PREFIXED, /* "Question 2" */
    MATCH_TITLE,    /* the title, with no number or with another question's */
    MATCH_EXACT,    /* the number and the title */
} MatchStrength;

typedef struct {
    MatchStrength strength;
    size_t question; /* an index into the list, unless the strength is MATCH_NONE */
} QuestionMatch;

/* Words that do not fit are left out. */
Words words_of(const char *text, size_t length);

QuestionLabel question_label_read(const MarkdownLine *line);

/* Each "##" heading is a question, unless it repeats an earlier one's number. */
Questions questions_of_sheet(const char *text);

/* Does nothing if the list is full, or has a question with the same key. */
void questions_add(Questions *questions, unsigned number, Words title);

/* Its number, or its title if it has no number. */
Words question_key(const Question *question);

QuestionMatch questions_match(const Questions *questions, const MarkdownLine *line);

#endif
