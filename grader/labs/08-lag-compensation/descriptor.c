/* What the grader knows about lab 8. */
#include "grader/referee/check.h"

const Lab lab_8_descriptor = {
    .name = "lag-compensation",
    .folder = "08-lag-compensation",
    .modules = {{.id = MODULE_COMPENSATION,
                 .name = "compensation",
                 .lab = 8,
                 .relies_on = MODULES_UP_TO(MODULE_RELIABILITY)}},
    .uses = MODULES_UP_TO(MODULE_COMPENSATION),
    .checks = &lab_8_checks,
    .unit_tests = {"compensation_test.c"},
    .fixes = MEASURE_HIT_AGREEMENT,
    .lesson = "What you see is what you hit. The game feels local.",
    .tour_column = {.heading = {"hits", "agree", "%"}},
    .leaderboard = {.mode = "skirmish",
                    .columns = {{MEASURE_HIT_AGREEMENT, HIGHER_IS_BETTER},
                                {MEASURE_BEHIND_COVER, LOWER_IS_BETTER}}},
};
