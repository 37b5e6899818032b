/* What the simulator, the referee and the UI know about stage 12. */
#include "netcode/stage.h"
#include "netcode/stages/12-rollback/rollback_section.h"
#include "netcode/sync_status.h"

const Stage stage_12_descriptor = {
    .topology = TOPOLOGY_PEER_TO_PEER,
    .audit = AUDIT_ROLLBACK,
    .max_players = ROLLBACK_PLAYERS,
    .base = STAGE_LOCKSTEP,
    .options = TAKES_INPUT_DELAY,
    .default_input_delay = 3,
    .max_input_delay = ROLLBACK_MAX_DELAY,
    .output_section = &rollback_output_type,
    .measures = TRAFFIC_MEASURES | GAME_MEASURES | SHARED_WORLD_MEASURES |
                MEASURE(MEASURE_GUESSED_TICKS) | MEASURE(MEASURE_JUMPS),
    .meters = {MEASURE_GAME_SPEED, MEASURE_DESYNCS, MEASURE_GUESSED_TICKS, MEASURE_JUMPS},
};
