/* What the grader knows about lab 4. */
#include "grader/referee/check.h"

const Lab lab_4_descriptor = {
    .name = "interpolation",
    .folder = "04-interpolation",
    .modules = {{.id = MODULE_INTERPOLATION,
                 .name = "interpolation",
                 .lab = 4,
                 .relies_on = MODULES_UP_TO(MODULE_AUTHORITY) & ~MODULE(MODULE_PING)}},
    .uses = MODULES_UP_TO(MODULE_INTERPOLATION),
    .checks = &lab_4_checks,
    .unit_tests = {"interpolation_test.c"},
    .fixes = MEASURE_FROZEN_FRAMES,
    .lesson = "Motion is smooth, but a shell has hit you before it is drawn near you.",
    .tour_column = {.heading = {"frozen", "frames", "%"}},
    .leaderboard = {.mode = "skirmish",
                    .columns = {{MEASURE_FROZEN_FRAMES, LOWER_IS_BETTER},
                                {MEASURE_VIEW_AGE, LOWER_IS_BETTER}}},
};
