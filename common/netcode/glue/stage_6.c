/* Stage 6: the client runs ahead of the server, and predicts its own tank. */
#include "netcode/glue/machine.h"

static void *create(const PeerConfig *config, Micros now_us) {
    const Techniques techniques = {
        .scenery = &scenery_reckoned, .driver = &driver_predicting, .courier = &courier_once};
    return machine_create(config, techniques, now_us);
}

const PeerProgram stage_6 = {create, machine_step, machine_destroy};
