/* Stage 10: the world has a land, which is sent to each player who joins. */
#include "netcode/glue/elective.h"
#include "netcode/glue/machine.h"

static void *create(const PeerConfig *config, Micros now_us) {
    Techniques techniques = core_techniques(&config->match);
    techniques.server_elective = &transfer_server;
    techniques.client_elective = &transfer_client;
    return machine_create(config, techniques, now_us);
}

const PeerProgram stage_10 = {create, machine_step, machine_destroy};
