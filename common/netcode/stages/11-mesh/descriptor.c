/* What the simulator, the referee and the UI know about stage 11. */
#include "netcode/stage.h"

const Stage stage_11_descriptor = {
    .topology = TOPOLOGY_SERVER_AND_MESH,
    .audit = AUDIT_SERVER,
    .max_players = MAX_PLAYERS,
    .base = STAGE_LAG_COMPENSATION,
    .predicts = true,
    .handles_loss = true,
    .compensates_lag = true,
    .options = TAKES_SNAPSHOT_TICKS | TAKES_VIEW_AHEAD | TAKES_ORDERED_STATE | TAKES_MAX_REWIND,
    .measures = CLIENT_SERVER_MEASURES | PREDICTION_MEASURES | MEASURE(MEASURE_DIRECT_ROUND),
    .meters = {MEASURE_OTHERS_DELAY, MEASURE_TRAVEL, MEASURE_HIT_AGREEMENT, MEASURE_CLIENT_UP},
};
