/* Loads lab code into this process, and catches it when it crashes or is told to stop. */
#ifndef GRADER_HOST_CRASH_H
#define GRADER_HOST_CRASH_H

#include "base/problem.h"
#include "netcode/peer/peer.h"

#include <signal.h>

/* The signal with which a watchdog asks stuck code where it is. */
#define SIGNAL_WHERE SIGUSR1

enum { MAX_TRACE = 24 };

typedef struct {
    int32_t signal; /* 0 if there was no crash */
    int32_t out_of_memory;
    uint32_t depth;
    uint64_t trace[MAX_TRACE]; /* offsets into the library, innermost first */
} Crash;

typedef struct {
    void *handle;
    const PeerProgram *program;
    uintptr_t base;
} Loaded;

bool crash_load(Loaded *loaded, const char *library, uint8_t stage, Problem *problem);
void crash_unload(Loaded *loaded);

/* Calls `handler` on each signal that means a crash, on a stack of its own so that it works after
 * a stack overflow. NULL puts things back as they were. */
void crash_catch(void (*handler)(int signal));

/* For a handler: finds where the code was. */
Crash crash_examine(int signal, uintptr_t library_base);

#endif
