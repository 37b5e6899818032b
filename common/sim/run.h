/* Plays one match: peers, over a simulated network, in virtual time. */
#ifndef SIM_RUN_H
#define SIM_RUN_H

#include "base/hash.h"
#include "sim/host.h"
#include "sim/scenario.h"

#include <stdio.h>

typedef struct {
    const Scenario *scenario;
    uint64_t seed;
    Host host;       /* runs every node but the puppets */
    FILE *recording; /* may be NULL */

    /* Is shown each frame. May be NULL. */
    void (*watch)(void *watcher, const Frame *frame);
    void *watcher;
} RunPlan;

/* Returns false if a fault ended the run early. The recording and the hash then cover the frames
 * before it. */
bool run_match(const RunPlan *plan, Hash *trace_hash, Fault *fault);

#endif
