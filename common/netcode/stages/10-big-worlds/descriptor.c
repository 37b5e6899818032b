/* What the simulator, the referee and the UI know about stage 10. */
#include "netcode/stage.h"
#include "netcode/stages/10-big-worlds/transfer_section.h"

const Stage stage_10_descriptor = {
    .topology = TOPOLOGY_CLIENT_SERVER,
    .audit = AUDIT_SERVER,
    .max_players = MAX_PLAYERS,
    .base = STAGE_LAG_COMPENSATION,
    .predicts = true,
    .handles_loss = true,
    .compensates_lag = true,
    .has_terrain = true,
    .options = TAKES_SNAPSHOT_TICKS | TAKES_VIEW_AHEAD | TAKES_ORDERED_STATE | TAKES_MAX_REWIND |
               TAKES_TRANSFER_RATE | TAKES_SAVE,
    .input_section = &storage_request_type,
    .output_section = &transfer_output_type,
    .measures = CLIENT_SERVER_MEASURES | PREDICTION_MEASURES | MEASURE(MEASURE_JOIN_TIME) |
                MEASURE(MEASURE_WORLD_TIME) | MEASURE(MEASURE_WRONG_CHUNKS),
    .meters = {MEASURE_WRONG_CHUNKS, MEASURE_JOIN_TIME, MEASURE_WORLD_TIME, MEASURE_CLIENT_DOWN},
};
