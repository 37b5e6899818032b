#include "grader/referee/scripted_electives.h"

#include "grader/referee/scripted_client.h"
#include "grader/referee/scripted_peer.h"
#include "sim/frame.h"

#include <stdlib.h>

/* A snapshot of lab 3 with nothing in it is this many zeros, and a few bits fewer. */
enum { EMPTY_SNAPSHOT_BYTES = 28, MOST_NOISE_BYTES = 300 };

/* Every other body starts with a plain snapshot, so that its noise gets as far as the creatures.
 * Noise that is mostly zeros gets further than noise that is not. */
static void send_noise(ScriptedClient *scripted_peer, Address client, Outbox *outbox) {
    Random random = random_stream(scripted_peer->config.seed, scripted_peer->steps);
    Packed packed = {.tick = scripted_peer->steps,
                     .has_own_world = scripted_peer->steps % 2 == 0,
                     .has_own_horde = true};
    packed.size = (uint16_t)random_between(&random, 1, MOST_NOISE_BYTES);
    const uint32_t thinness = (uint32_t)random_between(&random, 0, 3);
    for (size_t i = packed.has_own_world ? 0 : EMPTY_SNAPSHOT_BYTES; i < packed.size; i++) {
        packed.bytes[i] = random_u32(&random) % 4 >= thinness ? (uint8_t)random_u32(&random) : 0;
    }
    uint8_t bytes[PACKET_MAX_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, PACKET_DATA, TYPE_BITS);
    bits_write(&writer, scripted_peer->token, TOKEN_BITS);
    payload_head_code((Codec){.writer = &writer},
                      &(PayloadHead){.sequence = scripted_peer->sequence++});
    packed_code((Codec){.writer = &writer}, &packed);
    outbox_send(outbox, client, &writer);
}

static void serve_noise(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *scripted_peer = peer;
    Dissected *packet = &scripted_peer->packet;
    Problem flaw;
    scripted_peer->steps++;
    for (uint16_t i = 0; i < input->inbox.count; i++) {
        const Packet *received = &input->inbox.packets[i];
        if (dissect(received, false, packet, &flaw) && packet->type == PACKET_REQUEST) {
            packet->type = PACKET_ACCEPT;
            packet->token = scripted_peer->token;
            dissect_send(&output->outbox, received->address, packet);
            scripted_peer->joined = true;
        }
    }
    if (scripted_peer->joined) {
        send_noise(scripted_peer, scripted_peer->config.self - SERVER_NODE, &output->outbox);
    }
}

static void lie_in_acks(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *scripted_peer = peer;
    if (!scripted_client_join(scripted_peer, input, output)) {
        return;
    }
    scripted_client_prepare(scripted_peer, 0, 0);
    scripted_peer->packet.head.has_body = false;
    messages_add(&scripted_peer->packet.head.messages,
                 &(Message){.kind = MESSAGE_FETCH, .tick = scripted_peer->nonce});
    scripted_client_send(scripted_peer, PACKET_DATA, output);

    Random random = random_stream(scripted_peer->config.seed, scripted_peer->steps);
    TransferPacket transfer_packet = {
        .type = PACKET_TRANSFER_ACK,
        .tag = scripted_peer->nonce,
        .acknowledgement = {.edits = random_u32(&random) >> scripted_peer->steps % 32,
                            .count = MAX_ACKED_FRAGMENTS}};
    for (size_t i = 0; i < MAX_ACKED_FRAGMENTS; i++) {
        transfer_packet.acknowledgement.fragments[i] =
            (uint16_t)random_between(&random, 0, FRAGMENT_COUNT - 1);
    }
    transfer_packet_send(&output->outbox, scripted_peer->config.match.server, &transfer_packet);
}

static void teleport(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *scripted_peer = peer;
    if (!scripted_client_join(scripted_peer, input, output)) {
        return;
    }
    scripted_client_send_empty(scripted_peer, PACKET_DATA, scripted_peer->token, output);

    const Address victim = scripted_peer->config.match.server - SERVER_NODE;
    const bool lies =
        scripted_peer->steps >= 4 * TICKS_PER_SECOND && scripted_peer->steps < 6 * TICKS_PER_SECOND;
    Dissected *motion = &scripted_peer->packet;
    motion->type = PACKET_MOTION;
    motion->tick = ++scripted_peer->stamp - SCRIPTED_PEER_LEAD_TICKS / 2;
    motion->tank = scripted_peer->worlds[scripted_peer->seen % SCRIPTED_PEER_MEMORY_TICKS]
                       .tanks[scripted_peer->seat];
    motion->tank.position.x += 6 * TILE;
    scripted_peer_send_overlong(&output->outbox, victim, motion);
    motion->tank.position.x -=
        !lies && motion->tick % scripted_peer->config.match.snapshot_ticks == 0 ? 6 * TILE : 0;
    dissect_send(&output->outbox, victim, motion);
}

const PeerProgram scripted_peer_noisy_server = {scripted_client_create, serve_noise, free};
const PeerProgram scripted_peer_false_acks = {scripted_client_create, lie_in_acks, free};
const PeerProgram scripted_peer_teleporter = {scripted_client_create, teleport, free};
