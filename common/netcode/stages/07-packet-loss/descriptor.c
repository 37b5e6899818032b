/* What the simulator, the referee and the UI know about stage 7. */
#include "netcode/stage.h"

const Stage stage_7_descriptor = {
    .topology = TOPOLOGY_CLIENT_SERVER,
    .audit = AUDIT_SERVER,
    .max_players = MAX_PLAYERS,
    .predicts = true,
    .handles_loss = true,
    .options = TAKES_SNAPSHOT_TICKS | TAKES_VIEW_AHEAD | TAKES_ORDERED_STATE,
    .measures = CLIENT_SERVER_MEASURES | PREDICTION_MEASURES,
    .meters = {MEASURE_INPUTS_ON_TIME, MEASURE_EVENTS_LOST, MEASURE_CORRECTIONS, MEASURE_CLIENT_UP},
};
