/* A file that lives in memory: written once, and then read as often as needed. */
#ifndef GRADER_OS_SPOOL_H
#define GRADER_OS_SPOOL_H

#include "base/problem.h"

#include <stdio.h>

/* All zeros holds nothing. It must not be moved while it is open. */
typedef struct {
    FILE *file;  /* for writing; NULL once finished */
    char *bytes; /* once finished, with a zero byte after them */
    size_t size;
} Spool;

bool spool_open(Spool *spool, Problem *problem);
bool spool_finish(Spool *spool, Problem *problem);

/* Opens a finished spool that is not empty, for the caller to close. Returns NULL on failure. */
FILE *spool_read(const Spool *spool, Problem *problem);

void spool_free(Spool *spool);

#endif
