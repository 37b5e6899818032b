/* Stage 8: the server judges a shot as its shooter saw it. This stage links every technique, so it
 * is also the one in which a lecture switches them off. */
#include "netcode/peer/client_server.h"

static void *create(const PeerConfig *config, Micros now_us) {
    return peer_create(config, core_features(&config->match), now_us);
}

const PeerProgram stage_8 = {create, peer_step, peer_destroy};
