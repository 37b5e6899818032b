/* Stage 8: the server judges a shot as its shooter saw it. */
#include "netcode/glue/machine.h"

static void *create(const PeerConfig *config, Micros now_us) {
    const Techniques techniques = {.scenery = &scenery_reckoned,
                                   .driver = &driver_predicting,
                                   .courier = &courier_reliable,
                                   .umpire = &umpire_rewinding};
    return machine_create(config, techniques, now_us);
}

const PeerProgram stage_8 = {create, machine_step, machine_destroy};
