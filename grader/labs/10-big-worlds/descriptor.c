/* What the grader knows about lab 10. */
#include "grader/referee/check.h"

const Lab lab_10_descriptor = {
    .name = "big-worlds",
    .folder = "10-big-worlds",
    .modules =
        {{.id = MODULE_TRANSFER, .name = "transfer", .lab = 10, .relies_on = STAGE_8_MODULES}},
    .uses = STAGE_8_MODULES | MODULE(MODULE_TRANSFER),
    .checks = &lab_10_checks,
    .unit_tests = {"transfer_test.c"},
    .fixes = MEASURE_JOIN_TIME,
    .lesson = "You play in a world of 3 MB long before all of it has come.",
    .leaderboard = {.mode = "ffa",
                    .columns = {{MEASURE_JOIN_TIME, LOWER_IS_BETTER},
                                {MEASURE_WORLD_TIME, LOWER_IS_BETTER}}},
};
