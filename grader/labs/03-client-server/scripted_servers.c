#include "grader/labs/03-client-server/scripted_servers.h"

#include "grader/referee/scripted_peer.h"

#include <stdlib.h>

enum { SEAT = 11 };

typedef struct {
    uint32_t steps;
    uint32_t token;
    Dissected packet;
} ScriptedServer;

static void *create(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    ScriptedServer *server = calloc(1, sizeof *server);
    if (server != NULL) {
        server->token = (uint32_t)config->seed;
    }
    return server;
}

/* These have the right nonce. */
static void answer_invalidly(ScriptedServer *server, Address client, Outbox *outbox) {
    Dissected *packet = &server->packet;
    packet->type = PACKET_REFUSE;
    scripted_peer_send_overlong(outbox, client, packet);
    packet->type = PACKET_ACCEPT;
    scripted_peer_send_overlong(outbox, client, packet);
    packet->seat = MAX_PLAYERS;
    dissect_send(outbox, client, packet);
}

static void answer(ScriptedServer *server, Address client, Outbox *outbox) {
    Dissected *packet = &server->packet;
    packet->token = server->token;
    packet->seat = SEAT;
    packet->reason = REFUSED_FULL;
    if (server->steps < TICKS_PER_SECOND / 2) {
        answer_invalidly(server, client, outbox);
        return;
    }
    packet->nonce += server->steps < TICKS_PER_SECOND;
    packet->type = PACKET_ACCEPT;
    dissect_send(outbox, client, packet);

    /* Once the client has joined, a refusal is stale even with the right nonce. */
    packet->type = PACKET_REFUSE;
    dissect_send(outbox, client, packet);
}

static void answer_wrongly(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedServer *server = peer;
    Dissected *packet = &server->packet;
    Problem flaw;
    server->steps++;
    for (uint16_t i = 0; i < input->inbox.count; i++) {
        const Packet *received = &input->inbox.packets[i];
        if (dissect(received, false, packet, &flaw) && packet->type == PACKET_REQUEST) {
            answer(server, received->address, &output->outbox);
        } else {
            packet->type = PACKET_DATA;
            packet->token = server->token + 1;
            packet->has_payload = false;
            dissect_send(&output->outbox, received->address, packet);
        }
    }
}

static void refuse_all(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedServer *server = peer;
    Dissected *packet = &server->packet;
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

const PeerProgram scripted_peer_confused_server = {create, answer_wrongly, free};
const PeerProgram scripted_peer_refusing_server = {create, refuse_all, free};
