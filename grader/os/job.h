/* Runs programs to their end, side by side, and keeps what they print. */
#ifndef GRADER_OS_JOB_H
#define GRADER_OS_JOB_H

#include "grader/os/process.h"

enum { JOB_OUTPUT_BYTES = 256 * 1024 };

typedef enum {
    JOB_SUCCEEDED,
    JOB_FAILED,  /* it ran, and exited with an error or was ended by a signal */
    JOB_STOPPED, /* it looped, blocked or printed more than there is room for */
    JOB_NOT_RUN, /* `output` says why */
} JobEnd;

typedef struct {
    Args args;
    Limits limits;
    Sandbox sandbox;
    bool is_lab_code; /* it has no reason to sleep, or to think for long */

    bool may_take_long;         /* it has limits of its own, so it is waited for without end */
    uint32_t max_sleep_seconds; /* in a row; 0 is no limit of its own */

    /* If this is set, it gets the output as it comes, however much there is, and `output` keeps
     * only the start. Time that the job spends printing counts only against its `limits`. */
    void (*take_output)(void *context, const char *bytes, size_t size);
    void *context;

    JobEnd end;
    char output[JOB_OUTPUT_BYTES]; /* standard output and error together */

    pid_t pid;
    int pipe;
} Job;

/* Allocates `count` empty jobs, for the caller to free. Returns NULL if memory runs out. */
Job *jobs_create(size_t count, Problem *problem);

/* A job with no arguments has nothing to do, and succeeds. */
void jobs_run(Job *jobs, size_t count);

#endif
