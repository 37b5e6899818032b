/* Stage 4: the world is drawn a little in the past, between two snapshots. */
#include "netcode/glue/machine.h"

static void *create(const PeerConfig *config, Micros now_us) {
    const Techniques techniques = {
        .scenery = &scenery_blended, .driver = &driver_thin, .courier = &courier_once};
    return machine_create(config, techniques, now_us);
}

const PeerProgram stage_4 = {create, machine_step, machine_destroy};
