/* Whose code plays which node, and what a host needs to know to run it. */
#ifndef GRADER_HOST_PEER_ASSIGNMENT_H
#define GRADER_HOST_PEER_ASSIGNMENT_H

#include "grader/compile/library.h"
#include "grader/host/console.h"
#include "sim/host.h"

/* The duration of a match in real time. Only its steps have a limit on CPU time. */
#define CAST_ENDLESS INT64_MAX

typedef struct {
    const Home *home;
    const Library *own;
    const Library *opponent; /* plays the odd nodes; NULL if `own` plays them all */
    ConsoleLog *log;
    Micros duration_us;
} PeerAssignment;

static inline const Library *peer_assignment_library(const PeerAssignment *assignment,
                                                     NodeId node) {
    return assignment->opponent != NULL && node % 2 == 1 ? assignment->opponent : assignment->own;
}

/* A peer's CPU time for a whole run is 3 s, plus a tenth of the match's length. 0 is no limit. */
static inline uint32_t peer_cpu_seconds(Micros duration_us) {
    enum { BASE_CPU_SECONDS = 3 };
    return duration_us == CAST_ENDLESS ? 0
                                       : BASE_CPU_SECONDS + (uint32_t)(duration_us / (10 * SECOND));
}

#endif
