#include "grader/course/labs.h"

static const Module modules[MODULE_COUNT] = {
    [MODULE_PING] = {"ping", 0, 0},
    [MODULE_BROADCAST] = {"broadcast", 1, 0},
    [MODULE_LOCKSTEP] = {"lockstep", 2, 0},
    [MODULE_CONNECTION] = {"connection", 3, 0},
    [MODULE_AUTHORITY] = {"authority", 3, MODULE(MODULE_BROADCAST)},
};

static const Lab course[LAB_COUNT] = {
    {"warmup", "00-warmup", MODULE(MODULE_PING),
     "There is no game yet: two peers measure how far apart they are."},
    {"broadcast", "01-broadcast", MODULE(MODULE_BROADCAST),
     "Your own tank answers at once, but the peers disagree on who was hit."},
    {"lockstep", "02-lockstep", MODULE(MODULE_LOCKSTEP),
     "All play the same game, but it waits for the slowest packet."},
    {"client-server", "03-client-server",
     MODULE(MODULE_PING) | MODULE(MODULE_BROADCAST) | MODULE(MODULE_CONNECTION) |
         MODULE(MODULE_AUTHORITY),
     "Nobody waits for anyone else, but motion stutters and your keys take a round trip."},
};

const Lab *lab_get(uint8_t lab) {
    return &course[lab];
}

const Module *module_get(ModuleId module) {
    return &modules[module];
}

ModuleSet lab_modules(uint8_t lab) {
    ModuleSet set = 0;
    for (ModuleId module = 0; module < MODULE_COUNT; module++) {
        set |= modules[module].lab == lab ? MODULE(module) : 0;
    }
    return set;
}
