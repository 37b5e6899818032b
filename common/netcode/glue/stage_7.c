/* Stage 7: what is lost is repeated or resent. */
#include "netcode/glue/machine.h"

static void *create(const PeerConfig *config, Micros now_us) {
    const Techniques techniques = {
        .scenery = &scenery_reckoned, .driver = &driver_predicting, .courier = &courier_reliable};
    return machine_create(config, techniques, now_us);
}

const PeerProgram stage_7 = {create, machine_step, machine_destroy};
