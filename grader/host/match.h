/* Plays one scenario with lab code, in either host, and measures it. */
#ifndef GRADER_HOST_MATCH_H
#define GRADER_HOST_MATCH_H

#include "grader/compile/library.h"
#include "grader/host/stop.h"
#include "sim/measure/measures.h"
#include "sim/run.h"

typedef struct {
    const Home *home;
    const Scenario *scenario;
    uint64_t seed;
    const Library *own;
    const Library *opponent; /* plays the odd nodes; may be NULL */
    bool in_process;
    bool wants_trace_hash; /* as in RunPlan */
    const Stop *stop;      /* for a debugger; may be NULL */

    FILE *recording; /* may be NULL */
    FILE *capture;   /* for pcapng; may be NULL */
    FILE *log;       /* for what the lab code prints */

    /* Is told how far the match has got, about once a simulated second. May be NULL. */
    void (*progress)(Micros now_us, Micros duration_us);
} MatchPlan;

typedef struct {
    RunInfo info;
    Measures *measures; /* the caller destroys it; NULL only after a fault of the machine */
    Hash trace_hash;
    Fault fault;
} MatchResult;

/* Returns false if there was a fault. */
bool match_play(const MatchPlan *plan, MatchResult *result);

/* "At 1.25 s, player 2 crashed at ping.c:12: it divided by zero." */
const char *match_describe_fault(const MatchResult *result);

#endif
