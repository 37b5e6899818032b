#include "grader/referee/scripted_client.h"

#include <stdlib.h>

void *scripted_client_create(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    ScriptedClient *client = calloc(1, sizeof *client);
    if (client != NULL) {
        client->config = *config;
        client->nonce = (uint32_t)config->seed;
    }
    return client;
}

void scripted_client_send(ScriptedClient *client, uint8_t type, PeerOutput *output) {
    client->packet.type = type;
    client->packet.from_server = false;
    dissect_send(&output->outbox, client->config.match.server, &client->packet);
}

void scripted_client_request(ScriptedClient *client, uint8_t version, uint8_t stage,
                             PeerOutput *output) {
    client->packet.version = version;
    client->packet.stage = stage;
    client->packet.nonce = client->nonce;
    client->packet.padding = 0;
    scripted_client_send(client, PACKET_REQUEST, output);
}

void scripted_client_send_empty(ScriptedClient *client, uint8_t type, uint32_t token,
                                PeerOutput *output) {
    client->packet.token = token;
    client->packet.has_payload = false;
    scripted_client_send(client, type, output);
}

static void read_inbox(ScriptedClient *client, const Inbox *inbox) {
    Dissected *packet = &client->packet;
    Problem flaw;
    for (uint16_t i = 0; i < inbox->count; i++) {
        if (!dissect(&inbox->packets[i], true, packet, &flaw)) {
            continue;
        }
        if (packet->type == PACKET_ACCEPT && !client->joined) {
            client->joined = true;
            client->token = packet->token;
            client->seat = packet->seat;
        } else if (packet->type == PACKET_DATA && packet->head.has_body &&
                   packet->snapshot.world.tick > client->seen) {
            client->seen = packet->snapshot.world.tick;
            client->worlds[client->seen % SCRIPTED_PEER_MEMORY_TICKS] = packet->snapshot.world;
        }
    }
}

bool scripted_client_join(ScriptedClient *client, const PeerInput *input, PeerOutput *output) {
    client->steps++;
    read_inbox(client, &input->inbox);
    if (!client->joined) {
        scripted_client_request(client, PROTOCOL_VERSION, client->config.match.stage, output);
    } else if (client->seen == 0) {
        scripted_client_send_empty(client, PACKET_DATA, client->token, output);
    } else if (client->stamp == 0) {
        client->stamp = client->seen + SCRIPTED_PEER_LEAD_TICKS;
    }
    return client->stamp > 0;
}

void scripted_client_prepare(ScriptedClient *client, Tick first, uint8_t count) {
    Dissected *packet = &client->packet;
    packet->token = client->token;
    packet->has_payload = true;
    packet->head.sequence = client->sequence++;
    packet->head.acks.any = false;
    packet->head.messages.count = 0;
    packet->head.has_body = true;
    packet->first = first;
    packet->count = count;
}
