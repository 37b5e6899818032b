/* What the simulator, the referee and the UI know about stage 4. */
#include "netcode/stage.h"

const Stage stage_4_descriptor = {
    .topology = TOPOLOGY_CLIENT_SERVER,
    .audit = AUDIT_SERVER,
    .max_players = MAX_PLAYERS,
    .options = TAKES_SNAPSHOT_TICKS | TAKES_VIEW_AHEAD,
    .measures = CLIENT_SERVER_MEASURES,
    .meters = {MEASURE_FROZEN_FRAMES, MEASURE_VIEW_AGE, MEASURE_VIEW_ERROR, MEASURE_ROUND_TRIP},
    .overlays = OVERLAY_BUFFER,
};
