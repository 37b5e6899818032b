/* Stage 3: the thin client draws the newest snapshot, and everything is sent once. */
#include "netcode/peer/client_server.h"

static void *create(const PeerConfig *config, Micros now_us) {
    const NetcodeFeatures features = {.local_player = &local_player_thin,
                                      .message_channel = &message_channel_unreliable};
    return peer_create(config, features, now_us);
}

const PeerProgram stage_3 = {create, peer_step, peer_destroy};
