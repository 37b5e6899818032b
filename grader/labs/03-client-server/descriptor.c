/* What the grader knows about lab 3. */
#include "grader/referee/check.h"

const Lab lab_3_descriptor = {
    .name = "client-server",
    .folder = "03-client-server",
    .modules = {{.id = MODULE_CONNECTION, .name = "connection", .lab = 3},
                {.id = MODULE_AUTHORITY,
                 .name = "authority",
                 .lab = 3,
                 .relies_on = MODULE(MODULE_BROADCAST)}},
    .uses = MODULES_UP_TO(MODULE_AUTHORITY),
    .checks = &lab_3_checks,
    .unit_tests = {"1_connection_test.c", "2_authority_test.c"},
    .fixes = MEASURE_GAME_SPEED,
    .lesson = "Nobody waits for anyone else, but motion stutters.",
    .tour_column = {.heading = {"game", "speed", "%"}},
    .leaderboard = {.mode = "skirmish",
                    .columns = {{MEASURE_INPUT_DELAY, LOWER_IS_BETTER},
                                {MEASURE_SERVER_UP, LOWER_IS_BETTER}}},
};
