/* Stage 11: clients tell each other where their tanks are. */
#include "netcode/peer/client_server.h"
#include "netcode/peer/elective.h"

static void *create(const PeerConfig *config, Micros now_us) {
    NetcodeFeatures features = core_features(&config->match);
    features.server_elective = &mesh_server;
    features.client_elective = &mesh_client;
    return peer_create(config, features, now_us);
}

const PeerProgram stage_11 = {create, peer_step, peer_destroy};
