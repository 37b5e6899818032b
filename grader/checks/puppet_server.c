#include "grader/checks/puppet_server.h"

#include "grader/checks/puppet.h"

#include <stdlib.h>

enum { SEAT = 11 };

typedef struct {
    uint32_t steps;
    uint32_t token;
    Dissected packet;
} Puppet;

static void *create(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    Puppet *puppet = calloc(1, sizeof *puppet);
    if (puppet != NULL) {
        puppet->token = (uint32_t)config->seed;
    }
    return puppet;
}

/* These have the right nonce. */
static void answer_invalidly(Puppet *puppet, Address client, Outbox *outbox) {
    Dissected *packet = &puppet->packet;
    packet->type = PACKET_REFUSE;
    puppet_send_overlong(outbox, client, packet);
    packet->type = PACKET_ACCEPT;
    puppet_send_overlong(outbox, client, packet);
    packet->seat = MAX_PLAYERS;
    dissect_send(outbox, client, packet);
}

static void answer(Puppet *puppet, Address client, Outbox *outbox) {
    Dissected *packet = &puppet->packet;
    packet->token = puppet->token;
    packet->seat = SEAT;
    packet->reason = REFUSED_FULL;
    if (puppet->steps < TICKS_PER_SECOND / 2) {
        answer_invalidly(puppet, client, outbox);
        return;
    }
    packet->nonce += puppet->steps < TICKS_PER_SECOND;
    packet->type = PACKET_ACCEPT;
    dissect_send(outbox, client, packet);

    /* Once the client has joined, a refusal is stale even with the right nonce. */
    packet->type = PACKET_REFUSE;
    dissect_send(outbox, client, packet);
}

static void be_confused(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    Dissected *packet = &puppet->packet;
    Problem flaw;
    puppet->steps++;
    for (uint16_t i = 0; i < input->inbox.count; i++) {
        const Packet *received = &input->inbox.packets[i];
        if (dissect(received, false, packet, &flaw) && packet->type == PACKET_REQUEST) {
            answer(puppet, received->address, &output->outbox);
        } else {
            packet->type = PACKET_DATA;
            packet->token = puppet->token + 1;
            packet->has_payload = false;
            dissect_send(&output->outbox, received->address, packet);
        }
    }
}

static void refuse_all(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    Dissected *packet = &puppet->packet;
    Problem flaw;
    for (uint16_t i = 0; i < input->inbox.count; i++) {
        const Packet *received = &input->inbox.packets[i];
        if (dissect(received, false, packet, &flaw) && packet->type == PACKET_REQUEST) {
            packet->type = PACKET_REFUSE;
            packet->reason = (uint8_t)(REFUSED_MISMATCH + received->address % 2);
            dissect_send(&output->outbox, received->address, packet);
        }
    }
}

const PeerProgram puppet_confused_server = {create, be_confused, free};
const PeerProgram puppet_refusing_server = {create, refuse_all, free};
