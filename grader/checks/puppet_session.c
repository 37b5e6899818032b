#include "grader/checks/puppet_session.h"

#include <stdlib.h>

void *session_create(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    Puppet *puppet = calloc(1, sizeof *puppet);
    if (puppet != NULL) {
        puppet->config = *config;
        puppet->nonce = (uint32_t)config->seed;
    }
    return puppet;
}

void session_send(Puppet *puppet, uint8_t type, PeerOutput *output) {
    puppet->packet.type = type;
    puppet->packet.from_server = false;
    dissect_send(&output->outbox, puppet->config.match.server, &puppet->packet);
}

void session_request(Puppet *puppet, uint8_t version, uint8_t stage, PeerOutput *output) {
    puppet->packet.version = version;
    puppet->packet.stage = stage;
    puppet->packet.nonce = puppet->nonce;
    puppet->packet.padding = 0;
    session_send(puppet, PACKET_REQUEST, output);
}

void session_send_empty(Puppet *puppet, uint8_t type, uint32_t token, PeerOutput *output) {
    puppet->packet.token = token;
    puppet->packet.has_payload = false;
    session_send(puppet, type, output);
}

static void read_inbox(Puppet *puppet, const Inbox *inbox) {
    Dissected *packet = &puppet->packet;
    Problem flaw;
    for (uint16_t i = 0; i < inbox->count; i++) {
        if (!dissect(&inbox->packets[i], true, packet, &flaw)) {
            continue;
        }
        if (packet->type == PACKET_ACCEPT && !puppet->joined) {
            puppet->joined = true;
            puppet->token = packet->token;
            puppet->seat = packet->seat;
        } else if (packet->type == PACKET_DATA && packet->head.has_body &&
                   packet->snapshot.world.tick > puppet->seen) {
            puppet->seen = packet->snapshot.world.tick;
            puppet->worlds[puppet->seen % PUPPET_MEMORY_TICKS] = packet->snapshot.world;
        }
    }
}

bool session_join(Puppet *puppet, const PeerInput *input, PeerOutput *output) {
    puppet->steps++;
    read_inbox(puppet, &input->inbox);
    if (!puppet->joined) {
        session_request(puppet, PROTOCOL_VERSION, puppet->config.match.stage, output);
    } else if (puppet->seen == 0) {
        session_send_empty(puppet, PACKET_DATA, puppet->token, output);
    } else if (puppet->stamp == 0) {
        puppet->stamp = puppet->seen + PUPPET_LEAD_TICKS;
    }
    return puppet->stamp > 0;
}

void session_prepare(Puppet *puppet, Tick first, uint8_t count) {
    Dissected *packet = &puppet->packet;
    packet->token = puppet->token;
    packet->has_payload = true;
    packet->head.sequence = puppet->sequence++;
    packet->head.acks.any = false;
    packet->head.messages.count = 0;
    packet->head.has_body = true;
    packet->first = first;
    packet->count = count;
}
