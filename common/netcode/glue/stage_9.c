/* Stage 9: snapshots are packed, and may carry a horde. */
#include "netcode/glue/elective.h"
#include "netcode/glue/machine.h"

static void *create(const PeerConfig *config, Micros now_us) {
    Techniques techniques = core_techniques(&config->match);
    techniques.server_elective = &bandwidth_server;
    techniques.client_elective = &bandwidth_client;
    return machine_create(config, techniques, now_us);
}

const PeerProgram stage_9 = {create, machine_step, machine_destroy};
