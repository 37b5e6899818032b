/* Stage 5: projectiles are drawn in the present, and tanks carry on through a gap. */
#include "netcode/peer/client_server.h"

static void *create(const PeerConfig *config, Micros now_us) {
    const NetcodeFeatures features = {.remote_view = &remote_view_extrapolated,
                                      .local_player = &local_player_thin,
                                      .message_channel = &message_channel_unreliable};
    return peer_create(config, features, now_us);
}

const PeerProgram stage_5 = {create, peer_step, peer_destroy};
