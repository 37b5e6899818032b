/* One peer, over real UDP. */
#ifndef SIM_LIVE_STATION_H
#define SIM_LIVE_STATION_H

#include "sim/live/session.h"
#include "sim/live/switchboard.h"

/* Returns NULL on failure. */
Session *station_open(const SwitchboardPlan *plan, HostMaker maker, Problem *problem);

#endif
