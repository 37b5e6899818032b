#include "grader/referee/scripted_client.h"

#include <stdlib.h>

void *session_create(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    ScriptedClient *scripted_peer = calloc(1, sizeof *scripted_peer);
    if (scripted_peer != NULL) {
        scripted_peer->config = *config;
        scripted_peer->nonce = (uint32_t)config->seed;
    }
    return scripted_peer;
}

void session_send(ScriptedClient *scripted_peer, uint8_t type, PeerOutput *output) {
    scripted_peer->packet.type = type;
    scripted_peer->packet.from_server = false;
    dissect_send(&output->outbox, scripted_peer->config.match.server, &scripted_peer->packet);
}

void session_request(ScriptedClient *scripted_peer, uint8_t version, uint8_t stage,
                     PeerOutput *output) {
    scripted_peer->packet.version = version;
    scripted_peer->packet.stage = stage;
    scripted_peer->packet.nonce = scripted_peer->nonce;
    scripted_peer->packet.padding = 0;
    session_send(scripted_peer, PACKET_REQUEST, output);
}

void session_send_empty(ScriptedClient *scripted_peer, uint8_t type, uint32_t token,
                        PeerOutput *output) {
    scripted_peer->packet.token = token;
    scripted_peer->packet.has_payload = false;
    session_send(scripted_peer, type, output);
}

static void read_inbox(ScriptedClient *scripted_peer, const Inbox *inbox) {
    Dissected *packet = &scripted_peer->packet;
    Problem flaw;
    for (uint16_t i = 0; i < inbox->count; i++) {
        if (!dissect(&inbox->packets[i], true, packet, &flaw)) {
            continue;
        }
        if (packet->type == PACKET_ACCEPT && !scripted_peer->joined) {
            scripted_peer->joined = true;
            scripted_peer->token = packet->token;
            scripted_peer->seat = packet->seat;
        } else if (packet->type == PACKET_DATA && packet->head.has_body &&
                   packet->snapshot.world.tick > scripted_peer->seen) {
            scripted_peer->seen = packet->snapshot.world.tick;
            scripted_peer->worlds[scripted_peer->seen % SCRIPTED_PEER_MEMORY_TICKS] =
                packet->snapshot.world;
        }
    }
}

bool session_join(ScriptedClient *scripted_peer, const PeerInput *input, PeerOutput *output) {
    scripted_peer->steps++;
    read_inbox(scripted_peer, &input->inbox);
    if (!scripted_peer->joined) {
        session_request(scripted_peer, PROTOCOL_VERSION, scripted_peer->config.match.stage, output);
    } else if (scripted_peer->seen == 0) {
        session_send_empty(scripted_peer, PACKET_DATA, scripted_peer->token, output);
    } else if (scripted_peer->stamp == 0) {
        scripted_peer->stamp = scripted_peer->seen + SCRIPTED_PEER_LEAD_TICKS;
    }
    return scripted_peer->stamp > 0;
}

void session_prepare(ScriptedClient *scripted_peer, Tick first, uint8_t count) {
    Dissected *packet = &scripted_peer->packet;
    packet->token = scripted_peer->token;
    packet->has_payload = true;
    packet->head.sequence = scripted_peer->sequence++;
    packet->head.acks.any = false;
    packet->head.messages.count = 0;
    packet->head.has_body = true;
    packet->first = first;
    packet->count = count;
}
