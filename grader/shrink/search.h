/* Looks for the smallest match that fails in the same way as a given one, by delta debugging: it
 * takes something away, plays the match again, and keeps the change if the same rule is still
 * broken. */
#ifndef GRADER_SHRINK_SEARCH_H
#define GRADER_SHRINK_SEARCH_H

#include "grader/grading/check_run.h"

/* The search settles for the best that it has by then. */
#define SHRINK_TIME_LIMIT_US (4 * SECOND)

typedef struct {
    ShrunkCase smallest;  /* for the caller to free, even after a failure */
    const char *original; /* as shrunk_case_describe words it */
    size_t original_faults;
    uint32_t matches;
    bool was_stopped; /* by the time limit */
} ShrinkResult;

/* `round` must fail. Returns false if the grader broke. */
bool shrink_search(const CheckRun *check_run, uint8_t round, ShrinkResult *result,
                   Problem *problem);

#endif
