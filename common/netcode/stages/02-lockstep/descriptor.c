/* What the simulator, the referee and the UI know about stage 2. */
#include "netcode/stage.h"

const Stage stage_2_descriptor = {
    .topology = TOPOLOGY_PEER_TO_PEER,
    .audit = AUDIT_LOCKSTEP,
    .max_players = MAX_PLAYERS,
    .options = TAKES_INPUT_DELAY,
    .measures =
        TRAFFIC_MEASURES | PING_MEASURES | GAME_MEASURES | VIEW_MEASURES | SHARED_WORLD_MEASURES,
    .meters = {MEASURE_DESYNCS, MEASURE_GAME_SPEED, MEASURE_INPUT_DELAY, MEASURE_PACKETS},
};
