#include "grader/standalone/references.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS = 4, SCORE_LIMIT = 10 };

bool references_read_number(const char *text, int64_t max, int64_t *number) {
    errno = 0;
    *number = strtoll(text, NULL, 10);
    return text[0] != '\0' && text[strspn(text, "0123456789")] == '\0' && errno == 0 &&
           *number <= max;
}

Scenario references_scenario(uint8_t stage, Micros duration_us, const Spec *network) {
    Scenario scenario = {.stage = stage,
                         .players = stage == STAGE_PING ? 2 : PLAYERS,
                         .duration_us = duration_us,
                         .rules = {.score_limit = SCORE_LIMIT},
                         .spec = network};
    if (stage == STAGE_BANDWIDTH) {
        scenario.rules = (Rules){MAP_LARGE, .teams = true, .endless_ammo = true};
        scenario.creatures = MAX_CREATURES;
    } else if (stage == STAGE_BIG_WORLDS) {
        scenario.rules.map = MAP_LARGE;
    } else {
        scenario.lobby = true;
    }
    return scenario;
}

const PeerProgram *references_program(uint8_t stage) {
    static const PeerProgram *const programs[STAGE_COUNT] = {
        &stage_0, &stage_1, &stage_2, &stage_3,  &stage_4,  &stage_5,  &stage_6,
        &stage_7, &stage_8, &stage_9, &stage_10, &stage_11, &stage_12,
    };
    return programs[stage];
}

LocalHost references_host(uint8_t stage) {
    LocalHost host = {0};
    for (NodeId node = 0; node < MAX_NODES; node++) {
        host.programs[node] = references_program(stage);
    }
    return host;
}
