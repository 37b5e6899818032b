/* What the simulator, the referee and the UI know about stage 6. */
#include "netcode/stage.h"

const Stage stage_6_descriptor = {
    .topology = TOPOLOGY_CLIENT_SERVER,
    .audit = AUDIT_SERVER,
    .max_players = MAX_PLAYERS,
    .predicts = true,
    .options = TAKES_SNAPSHOT_TICKS | TAKES_VIEW_AHEAD,
    .measures = CLIENT_SERVER_MEASURES | PREDICTION_MEASURES,
    .meters = {MEASURE_INPUT_DELAY, MEASURE_CORRECTIONS, MEASURE_INPUTS_ON_TIME,
               MEASURE_ROUND_TRIP},
    .overlays = OVERLAY_INPUTS,
};
