/* What the simulator, the referee and the UI know about stage 8. */
#include "netcode/stage.h"

const Stage stage_8_descriptor = {
    .topology = TOPOLOGY_CLIENT_SERVER,
    .audit = AUDIT_SERVER,
    .max_players = MAX_PLAYERS,
    .predicts = true,
    .handles_loss = true,
    .compensates_lag = true,
    .options = TAKES_SNAPSHOT_TICKS | TAKES_VIEW_AHEAD | TAKES_ORDERED_STATE | TAKES_MAX_REWIND,
    .measures = CLIENT_SERVER_MEASURES | PREDICTION_MEASURES,
    .meters = {MEASURE_HIT_AGREEMENT, MEASURE_RAILGUN_SHOTS, MEASURE_BEHIND_COVER,
               MEASURE_VIEW_AGE},
    .overlays = OVERLAY_REWIND,
};
