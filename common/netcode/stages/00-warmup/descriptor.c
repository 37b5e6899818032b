/* What the simulator, the referee and the UI know about stage 0. */
#include "netcode/stage.h"

const Stage stage_0_descriptor = {
    .topology = TOPOLOGY_PEER_TO_PEER,
    .audit = AUDIT_NO_GAME,
    .max_players = 2,
    .measures = TRAFFIC_MEASURES | PING_MEASURES,
    .meters = {MEASURE_ROUND_TRIP, MEASURE_JITTER, MEASURE_PACKETS, MEASURE_CLIENT_DOWN},
};
