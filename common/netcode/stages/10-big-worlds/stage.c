/* Stage 10: the world has chunked terrain, which is sent to each player who joins. */
#include "netcode/peer/client_server.h"
#include "netcode/peer/elective.h"

static void *create(const PeerConfig *config, Micros now_us) {
    NetcodeFeatures features = core_features(&config->match);
    features.server_elective = &transfer_server;
    features.client_elective = &transfer_client;
    return peer_create(config, features, now_us);
}

const PeerProgram stage_10 = {create, peer_step, peer_destroy};
