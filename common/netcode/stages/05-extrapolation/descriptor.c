/* What the simulator, the referee and the UI know about stage 5. */
#include "netcode/stage.h"

const Stage stage_5_descriptor = {
    .topology = TOPOLOGY_CLIENT_SERVER,
    .audit = AUDIT_SERVER,
    .max_players = MAX_PLAYERS,
    .options = TAKES_SNAPSHOT_TICKS | TAKES_VIEW_AHEAD,
    .measures = CLIENT_SERVER_MEASURES,
    .meters = {MEASURE_SHELL_ERROR, MEASURE_GRENADE_ERROR, MEASURE_FROZEN_FRAMES,
               MEASURE_VIEW_ERROR},
    .overlays = OVERLAY_PATH,
};
