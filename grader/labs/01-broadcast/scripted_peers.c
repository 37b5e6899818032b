#include "grader/labs/01-broadcast/scripted_peers.h"

#include "base/integers.h"
#include "sim/dissect.h"

#include <stdlib.h>

enum { HONEST_STEPS = 3 * TICKS_PER_SECOND, FALSE_LEAD = 1000 };

enum { FLAW_SHORT, FLAW_LONG, FLAW_TYPE, FLAW_HEALTH, FLAW_WEAPON, FLAW_COUNT };

typedef struct {
    Random random;
    uint32_t steps;
    uint16_t first_sequence, newest_sequence;
    Dissected packet;
} ScriptedClient;

static void *create(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    ScriptedClient *scripted_peer = calloc(1, sizeof *scripted_peer);
    if (scripted_peer != NULL) {
        scripted_peer->random = random_stream(config->seed, 0);
        scripted_peer->first_sequence = config->first_sequence;
    }
    return scripted_peer;
}

static void invent_state(ScriptedClient *scripted_peer, uint32_t lead) {
    uint8_t noise[sizeof(Tank)];
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (uint8_t)random_u32(&scripted_peer->random);
    }
    Dissected *state = &scripted_peer->packet;
    BitReader reader = bits_reader(noise, sizeof noise);
    fields_read(&reader, tank_fields, &state->tank);
    state->tank.health %= TANK_FULL_HEALTH + 1;
    state->tank.weapon %= WEAPON_COUNT;
    state->type = PACKET_STATE;
    state->sequence = (uint16_t)(scripted_peer->first_sequence + scripted_peer->steps + lead);

    /* Far enough in that a tick read with too few bits shows. */
    state->tick = (UINT32_C(1) << 30) + scripted_peer->steps + lead;
}

static void send_valid(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    ScriptedClient *scripted_peer = peer;
    invent_state(scripted_peer, 0);
    dissect_send(&output->outbox, 0, &scripted_peer->packet);
    scripted_peer->steps++;
}

static void send_flawed(ScriptedClient *scripted_peer, uint32_t flaw, Outbox *outbox) {
    invent_state(scripted_peer, FALSE_LEAD);
    Tank *tank = &scripted_peer->packet.tank;
    if (flaw == FLAW_HEALTH) {
        tank->health =
            (uint8_t)random_between(&scripted_peer->random, TANK_FULL_HEALTH + 1, INT8_MAX);
    } else if (flaw == FLAW_WEAPON) {
        tank->weapon = WEAPON_COUNT;
    }
    uint8_t bytes[PACKET_MAX_BYTES] = {0};
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    dissect_write(&writer, &scripted_peer->packet);
    int64_t size = (int64_t)bits_size(&writer);
    if (flaw == FLAW_SHORT) {
        size = random_between(&scripted_peer->random, 0, size - 1);
    } else if (flaw == FLAW_LONG) {
        size += random_between(&scripted_peer->random, 1, 4);
    } else if (flaw == FLAW_TYPE) {
        bytes[0] = PACKET_BYE + 1;
    }
    mailbox_add(outbox, 0, 0, bytes, (size_t)size);
}

static void send_both(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *scripted_peer = peer;
    send_flawed(scripted_peer, scripted_peer->steps % FLAW_COUNT, &output->outbox);
    if (scripted_peer->steps < HONEST_STEPS) {
        send_valid(peer, input, output);
    } else {
        scripted_peer->steps++;
    }
}

static void send_leaping(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    static const uint16_t leaps[] = {1,     0,    1000, UINT16_MAX, INT16_MAX, INT16_MAX + 1,
                                     20000, 50000};
    ScriptedClient *scripted_peer = peer;
    const uint16_t leap = leaps[scripted_peer->steps % COUNT_OF(leaps)];
    invent_state(scripted_peer, 0);
    scripted_peer->packet.sequence = (uint16_t)(scripted_peer->newest_sequence + leap);
    if (leap <= INT16_MAX) {
        scripted_peer->newest_sequence = scripted_peer->packet.sequence;
    }
    dissect_send(&output->outbox, 0, &scripted_peer->packet);
    scripted_peer->steps++;
}

const PeerProgram scripted_peer_any_tank = {create, send_valid, free};
const PeerProgram scripted_peer_bad_states = {create, send_both, free};
const PeerProgram scripted_peer_leaping_sequence = {create, send_leaping, free};
