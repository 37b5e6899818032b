#include "grader/course/labs.h"

static const Module modules[MODULE_COUNT] = {
    [MODULE_PING] = {"ping", 0},
    [MODULE_BROADCAST] = {"broadcast", 1},
    [MODULE_LOCKSTEP] = {"lockstep", 2},
    [MODULE_CONNECTION] = {"connection", 3},
    [MODULE_AUTHORITY] = {"authority", 3},
};

static const Lab labs[LAB_COUNT] = {
    {"warmup", "00-warmup", MODULE(MODULE_PING)},
    {"broadcast", "01-broadcast", MODULE(MODULE_BROADCAST)},
    {"lockstep", "02-lockstep", MODULE(MODULE_LOCKSTEP)},
    {"client-server", "03-client-server",
     MODULE(MODULE_PING) | MODULE(MODULE_BROADCAST) | MODULE(MODULE_CONNECTION) |
         MODULE(MODULE_AUTHORITY)},
};

const Lab *lab_get(uint8_t lab) {
    return &labs[lab];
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
