#include "grader/labs/00-warmup/scripted_peers.h"

#include "grader/referee/scripted_peer.h"

#include <stdlib.h>

static void *create(const PeerConfig *config, Micros now_us) {
    (void)config;
    (void)now_us;
    return calloc(1, sizeof(Dissected));
}

static void step(void *peer, const PeerInput *input, PeerOutput *output) {
    Dissected *packet = peer;
    Problem flaw;
    for (uint16_t i = 0; i < input->inbox.count; i++) {
        const Packet *received = &input->inbox.packets[i];
        if (!dissect(received, false, packet, &flaw) || packet->type != PACKET_PING) {
            continue;
        }
        scripted_peer_send_overlong(&output->outbox, 0, packet);
        packet->type = PACKET_PONG;
        packet->held_us = input->now_us - received->arrived_us;
        dissect_send(&output->outbox, 0, packet);
        packet->sent_us = 0;
        scripted_peer_send_overlong(&output->outbox, 0, packet);
    }
}

const PeerProgram scripted_peer_overlong_pings = {create, step, free};
