/* Stops a match in a debugger, at one step of one peer. */
#ifndef GRADER_HOST_STOP_H
#define GRADER_HOST_STOP_H

#include "sim/frame.h"

typedef struct {
    Micros at_us;
    NodeId node; /* or NO_NODE, for the first that runs lab code */
} Stop;

typedef enum { STOP_AHEAD, STOP_INSIDE, STOP_BEHIND } StopProgress;

/* Call this before each node's step, and with NO_NODE after the last of a frame. */
void stop_pass(const Stop *stop, StopProgress *progress, const RunInfo *info, const Frame *frame,
               NodeId node);

/* A debugger breaks on these, by name. They say where the match is. */
void stop_before_the_step(const char *peer, const char *seconds);
void stop_after_the_step(void);

#endif
