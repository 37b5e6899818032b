/* Stage 3: the thin client draws the newest snapshot, and everything is sent once. */
#include "netcode/glue/machine.h"

static void *create(const PeerConfig *config, Micros now_us) {
    const Techniques techniques = {.driver = &driver_thin, .courier = &courier_once};
    return machine_create(config, techniques, now_us);
}

const PeerProgram stage_3 = {create, machine_step, machine_destroy};
