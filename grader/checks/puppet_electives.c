#include "grader/checks/puppet_electives.h"

#include "grader/checks/puppet.h"
#include "grader/checks/puppet_session.h"
#include "sim/frame.h"

#include <stdlib.h>

/* A snapshot of lab 3 with nothing in it is this many zeros, and a few bits fewer. */
enum { EMPTY_SNAPSHOT_BYTES = 28, MOST_NOISE_BYTES = 300 };

/* Every other body starts with a plain snapshot, so that its noise gets as far as the creatures.
 * Noise that is mostly zeros gets further than noise that is not. */
static void send_noise(Puppet *puppet, Address client, Outbox *outbox) {
    Random random = random_stream(puppet->config.seed, puppet->steps);
    Packed packed = {
        .tick = puppet->steps, .has_own_world = puppet->steps % 2 == 0, .has_own_horde = true};
    packed.size = (uint16_t)random_between(&random, 1, MOST_NOISE_BYTES);
    const uint32_t thinness = (uint32_t)random_between(&random, 0, 3);
    for (size_t i = packed.has_own_world ? 0 : EMPTY_SNAPSHOT_BYTES; i < packed.size; i++) {
        packed.bytes[i] = random_u32(&random) % 4 >= thinness ? (uint8_t)random_u32(&random) : 0;
    }
    uint8_t bytes[PACKET_MAX_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, PACKET_DATA, TYPE_BITS);
    bits_write(&writer, puppet->token, TOKEN_BITS);
    payload_head_code((Codec){.writer = &writer}, &(PayloadHead){.sequence = puppet->sequence++});
    packed_code((Codec){.writer = &writer}, &packed);
    outbox_send(outbox, client, &writer);
}

static void serve_noise(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    Dissected *packet = &puppet->packet;
    Problem flaw;
    puppet->steps++;
    for (uint16_t i = 0; i < input->inbox.count; i++) {
        const Packet *received = &input->inbox.packets[i];
        if (dissect(received, false, packet, &flaw) && packet->type == PACKET_REQUEST) {
            packet->type = PACKET_ACCEPT;
            packet->token = puppet->token;
            dissect_send(&output->outbox, received->address, packet);
            puppet->joined = true;
        }
    }
    if (puppet->joined) {
        send_noise(puppet, puppet->config.self - SERVER_NODE, &output->outbox);
    }
}

static void lie_in_receipts(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    if (!session_join(puppet, input, output)) {
        return;
    }
    session_prepare(puppet, 0, 0);
    puppet->packet.head.has_body = false;
    messages_add(&puppet->packet.head.messages,
                 &(Message){.kind = MESSAGE_FETCH, .tick = puppet->nonce});
    session_send(puppet, PACKET_DATA, output);

    Random random = random_stream(puppet->config.seed, puppet->steps);
    Parcel parcel = {
        .type = PACKET_RECEIPT,
        .tag = puppet->nonce,
        .receipt = {.scars = random_u32(&random) >> puppet->steps % 32, .count = MAX_RECEIPTED}};
    for (size_t i = 0; i < MAX_RECEIPTED; i++) {
        parcel.receipt.fragments[i] = (uint16_t)random_between(&random, 0, FRAGMENT_COUNT - 1);
    }
    parcel_send(&output->outbox, puppet->config.match.server, &parcel);
}

static void teleport(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    if (!session_join(puppet, input, output)) {
        return;
    }
    session_send_empty(puppet, PACKET_DATA, puppet->token, output);

    const Address victim = puppet->config.match.server - SERVER_NODE;
    const bool lies = puppet->steps >= 4 * TICKS_PER_SECOND && puppet->steps < 6 * TICKS_PER_SECOND;
    Dissected *motion = &puppet->packet;
    motion->type = PACKET_MOTION;
    motion->tick = ++puppet->stamp - PUPPET_LEAD_TICKS / 2;
    motion->tank = puppet->worlds[puppet->seen % PUPPET_MEMORY_TICKS].tanks[puppet->seat];
    motion->tank.position.x += 6 * TILE;
    puppet_send_overlong(&output->outbox, victim, motion);
    motion->tank.position.x -=
        !lies && motion->tick % puppet->config.match.snapshot_ticks == 0 ? 6 * TILE : 0;
    dissect_send(&output->outbox, victim, motion);
}

const PeerProgram puppet_noisy_server = {session_create, serve_noise, free};
const PeerProgram puppet_false_receipts = {session_create, lie_in_receipts, free};
const PeerProgram puppet_teleporter = {session_create, teleport, free};
