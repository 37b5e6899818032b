/* A list of words, such as a command line. */
#ifndef GRADER_OS_ARGS_H
#define GRADER_OS_ARGS_H

#include "grader/os/files.h"

enum { MAX_ARGS = 96, ARGS_BYTES = 16 * PATH_BYTES };

/* No shell ever reads it. All zeros is empty. */
typedef struct {
    size_t count, used;
    size_t starts[MAX_ARGS];
    char pool[ARGS_BYTES];
    bool overflowed;
} Args;

void args_add(Args *args, const char *argument);

/* Adds each word of a text that has spaces between them. */
void args_add_words(Args *args, const char *words);

static inline const char *args_get(const Args *args, size_t index) {
    return &args->pool[args->starts[index]];
}

#endif
