/* Stage 7: what is lost is repeated or resent. */
#include "netcode/peer/client_server.h"

static void *create(const PeerConfig *config, Micros now_us) {
    const NetcodeFeatures features = {.remote_view = &remote_view_extrapolated,
                                      .local_player = &local_player_predicting,
                                      .message_channel = &message_channel_reliable};
    return peer_create(config, features, now_us);
}

const PeerProgram stage_7 = {create, peer_step, peer_destroy};
