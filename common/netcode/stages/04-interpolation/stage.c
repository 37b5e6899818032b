/* Stage 4: the world is drawn a little in the past, between two snapshots. */
#include "netcode/peer/client_server.h"

static void *create(const PeerConfig *config, Micros now_us) {
    const NetcodeFeatures features = {.remote_view = &remote_view_interpolated,
                                      .local_player = &local_player_thin,
                                      .message_channel = &message_channel_unreliable};
    return peer_create(config, features, now_us);
}

const PeerProgram stage_4 = {create, peer_step, peer_destroy};
