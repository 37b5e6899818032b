/* What the grader knows about lab 1. */
#include "grader/referee/check.h"

const Lab lab_1_descriptor = {
    .name = "broadcast",
    .folder = "01-broadcast",
    .modules = {{.id = MODULE_BROADCAST, .name = "broadcast", .lab = 1}},
    .uses = MODULE(MODULE_BROADCAST),
    .checks = &lab_1_checks,
    .unit_tests = {"broadcast_test.c"},
    .fixes = MEASURE_VIEW_AGE,
    .lesson = "You see the other tanks, but each peer has a world of its own.",
    .tour_column = {.heading = {"view", "age", "ms"}},
    .leaderboard = {.mode = "skirmish",
                    .columns = {{MEASURE_VIEW_AGE, LOWER_IS_BETTER},
                                {MEASURE_PACKETS, LOWER_IS_BETTER}}},
};
