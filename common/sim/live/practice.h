/* A match against bots, all in this process, over a simulated network. The player is node 0. */
#ifndef SIM_LIVE_PRACTICE_H
#define SIM_LIVE_PRACTICE_H

#include "sim/live/session.h"
#include "sim/scenario.h"

/* `scenario` must outlive the session. Returns NULL on failure. */
Session *practice_open(const Scenario *scenario, uint64_t seed, HostMaker maker, Problem *problem);

#endif
