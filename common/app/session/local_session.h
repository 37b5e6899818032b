/* A match against bots, all in this process, over a simulated network. The player is node 0. */
#ifndef APP_SESSION_LOCAL_SESSION_H
#define APP_SESSION_LOCAL_SESSION_H

#include "app/session/session.h"
#include "sim/scenario.h"

/* `scenario` must outlive the session. Returns NULL on failure. */
Session *local_session_open(const Scenario *scenario, uint64_t seed, HostMaker maker,
                            Problem *problem);

#endif
