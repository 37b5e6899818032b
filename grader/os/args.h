/* A command line, or another short list of words. */
#ifndef GRADER_OS_ARGS_H
#define GRADER_OS_ARGS_H

#include "grader/os/files.h"

enum { MAX_ARGS = 96 };

/* No shell ever reads it. All zeros is empty. */
typedef struct {
    size_t count;
    const char *words[MAX_ARGS + 1]; /* ends with NULL, as execvp needs */
    bool overflowed;
} Args;

void args_add(Args *args, const char *argument);

/* Adds each word of a text that has spaces between them. */
void args_add_words(Args *args, const char *words);

#endif
