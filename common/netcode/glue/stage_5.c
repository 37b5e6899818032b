/* Stage 5: projectiles are drawn in the present, and tanks carry on through a gap. */
#include "netcode/glue/machine.h"

static void *create(const PeerConfig *config, Micros now_us) {
    const Techniques techniques = {
        .scenery = &scenery_reckoned, .driver = &driver_thin, .courier = &courier_once};
    return machine_create(config, techniques, now_us);
}

const PeerProgram stage_5 = {create, machine_step, machine_destroy};
