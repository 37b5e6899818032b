/* Plays a whole match in one sandboxed child process, which holds the simulator and all the peers.
 * Only the recording comes back, so a step needs no round trip over a pipe.
 *
 * The peers share that process's memory and limits, and a fault names no particular peer. So the
 * caller must play the match again with the process host if anything goes wrong. */
#ifndef GRADER_HOST_SHARED_PROCESS_H
#define GRADER_HOST_SHARED_PROCESS_H

#include "grader/compile/library.h"
#include "sim/scenario.h"

#include <stdio.h>

typedef struct {
    const Home *home;
    const Library *library;   /* plays every node, and is not sanitized */
    const Scenario *scenario; /* cannot record packet faults, which would stay in the child */
    uint64_t seed;
} SharedMatch;

/* Returns whether the match was played to its end without a fault. */
bool shared_process_record(const SharedMatch *match, FILE *recording);

#endif
