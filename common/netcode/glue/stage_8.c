/* Stage 8: the server judges a shot as its shooter saw it. This stage links every technique, so it
 * is also the one in which a lecture switches them off. */
#include "netcode/glue/machine.h"

static void *create(const PeerConfig *config, Micros now_us) {
    return machine_create(config, core_techniques(&config->match), now_us);
}

const PeerProgram stage_8 = {create, machine_step, machine_destroy};
