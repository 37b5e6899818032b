/* What the grader knows about lab 9. */
#include "grader/referee/check.h"

const Lab lab_9_descriptor = {
    .name = "bandwidth",
    .folder = "09-bandwidth",
    .modules = {{.id = MODULE_DELTA, .name = "delta", .lab = 9, .relies_on = STAGE_8_MODULES},
                {.id = MODULE_RELEVANCE,
                 .name = "relevance",
                 .lab = 9,
                 .relies_on = STAGE_8_MODULES | MODULE(MODULE_DELTA)}},
    .uses = STAGE_8_MODULES | MODULE(MODULE_DELTA) | MODULE(MODULE_RELEVANCE),
    .checks = &lab_9_checks,
    .unit_tests = {"1_delta_test.c", "2_relevance_test.c", "3_throttle_test.c"},
    .fixes = MEASURE_CLIENT_DOWN,
    .lesson = "Only changes are sent, which leaves room for a horde.",
    .leaderboard = {.mode = "horde",
                    .columns = {{MEASURE_CLIENT_DOWN, LOWER_IS_BETTER},
                                {MEASURE_CREATURES_IN_PLACE, HIGHER_IS_BETTER}}},
};
