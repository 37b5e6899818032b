/* Stage 11: clients tell each other where their tanks are. */
#include "netcode/glue/elective.h"
#include "netcode/glue/machine.h"

static void *create(const PeerConfig *config, Micros now_us) {
    Techniques techniques = core_techniques(&config->match);
    techniques.server_elective = &mesh_server;
    techniques.client_elective = &mesh_client;
    return machine_create(config, techniques, now_us);
}

const PeerProgram stage_11 = {create, machine_step, machine_destroy};
