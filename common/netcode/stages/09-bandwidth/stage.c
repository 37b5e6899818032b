/* Stage 9: snapshots are packed, and may carry a horde. */
#include "netcode/peer/client_server.h"
#include "netcode/peer/elective.h"

static void *create(const PeerConfig *config, Micros now_us) {
    NetcodeFeatures features = core_features(&config->match);
    features.server_elective = &bandwidth_server;
    features.client_elective = &bandwidth_client;
    return peer_create(config, features, now_us);
}

const PeerProgram stage_9 = {create, peer_step, peer_destroy};
