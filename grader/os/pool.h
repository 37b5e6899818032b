/* Does numbered tasks side by side, each in a child process of its own, so that none can harm
 * another or leave memory behind. */
#ifndef GRADER_OS_POOL_H
#define GRADER_OS_POOL_H

#include "base/problem.h"

#include <stddef.h>

typedef struct {
    void *context;

    /* In the child. Returns false, and words it, if the task could not be done. */
    bool (*work)(void *context, size_t task, Problem *problem);

    /* In the parent, as each ends. `failure` is NULL if it was done. Returns false to start no
     * more. */
    bool (*done)(void *context, size_t task, const Problem *failure, Problem *problem);
} Pool;

enum { MAX_WORKERS = 256 };

bool pool_run(const Pool *pool, size_t tasks, size_t workers, Problem *problem);

#endif
