/* What the simulator, the referee and the UI know about stage 3. */
#include "netcode/stage.h"

const Stage stage_3_descriptor = {
    .topology = TOPOLOGY_CLIENT_SERVER,
    .audit = AUDIT_SERVER,
    .max_players = MAX_PLAYERS,
    .options = TAKES_SNAPSHOT_TICKS,
    .measures = CLIENT_SERVER_MEASURES,
    .meters = {MEASURE_INPUT_DELAY, MEASURE_VIEW_AGE, MEASURE_FROZEN_FRAMES, MEASURE_CLIENT_DOWN},
};
