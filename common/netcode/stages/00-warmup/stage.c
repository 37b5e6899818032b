/* Stage 0: two peers, 0 and 1, that ping each other. There is no game yet. */
#include "netcode/peer/peer.h"

#define PING_INTERVAL_US (100 * MILLISECOND)

static void *create(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    return ping_create(config->self == 0 ? 1 : 0, PING_INTERVAL_US);
}

static void step(void *peer, const PeerInput *input, PeerOutput *output) {
    Ping *ping = peer;
    for (uint16_t i = 0; i < input->inbox.count; i++) {
        ping_receive(ping, &input->inbox.packets[i], input->now_us, &output->outbox);
    }
    ping_send(ping, input->now_us, &output->outbox);
    output->peer_status.ping = ping_estimate(ping);
}

static void destroy(void *peer) {
    ping_destroy(peer);
}

const PeerProgram stage_0 = {create, step, destroy};
