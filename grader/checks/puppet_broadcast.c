#include "grader/checks/puppet_broadcast.h"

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
} Puppet;

static void *create(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    Puppet *puppet = calloc(1, sizeof *puppet);
    if (puppet != NULL) {
        puppet->random = random_stream(config->seed, 0);
        puppet->first_sequence = config->first_sequence;
    }
    return puppet;
}

static void invent_state(Puppet *puppet, uint32_t lead) {
    uint8_t noise[sizeof(Tank)];
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (uint8_t)random_u32(&puppet->random);
    }
    Dissected *state = &puppet->packet;
    BitReader reader = bits_reader(noise, sizeof noise);
    fields_read(&reader, tank_fields, &state->tank);
    state->tank.health %= TANK_FULL_HEALTH + 1;
    state->tank.weapon %= WEAPON_COUNT;
    state->type = PACKET_STATE;
    state->sequence = (uint16_t)(puppet->first_sequence + puppet->steps + lead);

    /* Far enough in that a tick read with too few bits shows. */
    state->tick = (UINT32_C(1) << 30) + puppet->steps + lead;
}

static void send_valid(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    Puppet *puppet = peer;
    invent_state(puppet, 0);
    dissect_send(&output->outbox, 0, &puppet->packet);
    puppet->steps++;
}

static void send_flawed(Puppet *puppet, uint32_t flaw, Outbox *outbox) {
    invent_state(puppet, FALSE_LEAD);
    Tank *tank = &puppet->packet.tank;
    if (flaw == FLAW_HEALTH) {
        tank->health = (uint8_t)random_between(&puppet->random, TANK_FULL_HEALTH + 1, INT8_MAX);
    } else if (flaw == FLAW_WEAPON) {
        tank->weapon = WEAPON_COUNT;
    }
    uint8_t bytes[PACKET_MAX_BYTES] = {0};
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    dissect_write(&writer, &puppet->packet);
    int64_t size = (int64_t)bits_size(&writer);
    if (flaw == FLAW_SHORT) {
        size = random_between(&puppet->random, 0, size - 1);
    } else if (flaw == FLAW_LONG) {
        size += random_between(&puppet->random, 1, 4);
    } else if (flaw == FLAW_TYPE) {
        bytes[0] = PACKET_BYE + 1;
    }
    mailbox_add(outbox, 0, 0, bytes, (size_t)size);
}

static void send_both(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    send_flawed(puppet, puppet->steps % FLAW_COUNT, &output->outbox);
    if (puppet->steps < HONEST_STEPS) {
        send_valid(peer, input, output);
    } else {
        puppet->steps++;
    }
}

static void send_leaping(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    static const uint16_t leaps[] = {1,     0,    1000, UINT16_MAX, INT16_MAX, INT16_MAX + 1,
                                     20000, 50000};
    Puppet *puppet = peer;
    const uint16_t leap = leaps[puppet->steps % COUNT_OF(leaps)];
    invent_state(puppet, 0);
    puppet->packet.sequence = (uint16_t)(puppet->newest_sequence + leap);
    if (leap <= INT16_MAX) {
        puppet->newest_sequence = puppet->packet.sequence;
    }
    dissect_send(&output->outbox, 0, &puppet->packet);
    puppet->steps++;
}

const PeerProgram puppet_any_tank = {create, send_valid, free};
const PeerProgram puppet_bad_states = {create, send_both, free};
const PeerProgram puppet_leaping_sequence = {create, send_leaping, free};
