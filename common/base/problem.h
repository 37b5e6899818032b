/* An error on its way up to whoever can show it to a person. */
#ifndef BASE_PROBLEM_H
#define BASE_PROBLEM_H

#include <stdbool.h>

/* Has the compiler check a function's format string and arguments as it does printf's. */
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

enum { PROBLEM_TEXT_BYTES = 1024 };

typedef struct {
    char text[PROBLEM_TEXT_BYTES];
} Problem;

/* Words the problem, cut short if it is too long.
 * Always returns false, so that a function can fail with `return problem_set(...)`. */
bool problem_set(Problem *problem, const char *format, ...) PRINTF_LIKE(2);

#endif
