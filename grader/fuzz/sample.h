/* Matches that the targets play in this process. The lab code that is linked in is the reference,
 * or in a students' copy the starters. */
#ifndef GRADER_FUZZ_SAMPLE_H
#define GRADER_FUZZ_SAMPLE_H

#include "sim/run.h"

/* A stage's program. A peer's seed is its address, so packets that were kept from one match have
 * the right nonce and token for the same peer in another. */
PeerProgram sample_program(uint8_t stage);

/* A short match on a poor network, with as much in it as the stage allows. */
Scenario sample_scenario(uint8_t stage);

/* May give other bytes in place of a peer's reply to a step. It is passed the plan's watcher. */
typedef Bytes (*Forger)(void *watcher, NodeId node, Micros now_us, Bytes reply);

/* Plays a plan that has no host. `forge` may be NULL. Returns false if a fault ended it. */
bool sample_play(RunPlan plan, Forger forge);

#endif
