/* What the simulator, the referee and the UI know about stage 1. */
#include "netcode/stage.h"

const Stage stage_1_descriptor = {
    .topology = TOPOLOGY_PEER_TO_PEER,
    .audit = AUDIT_OWN_TANKS,
    .max_players = MAX_PLAYERS,
    .measures = TRAFFIC_MEASURES | PING_MEASURES | GAME_MEASURES | VIEW_MEASURES,
    .meters = {MEASURE_VIEW_AGE, MEASURE_FROZEN_FRAMES, MEASURE_HIT_AGREEMENT, MEASURE_PACKETS},
};
