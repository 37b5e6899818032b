/* One peer, over real UDP. */
#ifndef SIM_LIVE_STATION_H
#define SIM_LIVE_STATION_H

#include "sim/live/session.h"
#include "sim/live/switchboard.h"

/* Returns NULL on failure. */
Session *station_open(const SwitchboardPlan *plan, HostMaker maker, Problem *problem);

/* For a player at stage 10, before the first step: see PeerConfig. */
void station_set_key(Session *session, uint32_t key);

/* For a dedicated server at stage 10: ERRAND_SAVE fills `save`, and ERRAND_LOAD gives it to the
 * server, before the first step. It has SAVE_BYTES. The session's frame is empty afterwards. */
bool station_run_errand(Session *session, uint8_t kind, uint8_t *save, Problem *problem);

#endif
