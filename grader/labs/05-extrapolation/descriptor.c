/* What the grader knows about lab 5. */
#include "grader/referee/check.h"

const Lab lab_5_descriptor = {
    .name = "extrapolation",
    .folder = "05-extrapolation",
    .modules = {{.id = MODULE_EXTRAPOLATION,
                 .name = "extrapolation",
                 .lab = 5,
                 .relies_on = MODULES_UP_TO(MODULE_INTERPOLATION)}},
    .uses = MODULES_UP_TO(MODULE_EXTRAPOLATION),
    .checks = &lab_5_checks,
    .unit_tests = {"extrapolation_test.c"},
    .fixes = MEASURE_SHELL_ERROR,
    .lesson = "Shells are drawn where they are, but your keys take a round trip.",
    .tour_column = {.heading = {"shell", "error", "tiles"}, .places = 1},
    .leaderboard = {.mode = "skirmish",
                    .columns = {{MEASURE_SHELL_ERROR, LOWER_IS_BETTER},
                                {MEASURE_VIEW_ERROR, LOWER_IS_BETTER},
                                {MEASURE_FROZEN_FRAMES, LOWER_IS_BETTER}}},
};
