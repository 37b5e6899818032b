/* Lab 1, a second solution: one table of fields describes a tank, and drives both its writer and
 * its reader. The players who can be seen are kept in a short unordered list, so to forget one is
 * to take them off it. */
#include "netcode/broadcast.h"

#include "wire/fields.h"

#include <stdlib.h>

enum { HALF_OF_SEQUENCES = 1 << (SEQUENCE_BITS - 1) };

/* "Tank" in docs/protocol.md. With one description, the two directions cannot drift apart. */
static const Field tank_layout[] = {
    UNSIGNED_FIELD(Tank, position.x, POSITION_BITS),
    UNSIGNED_FIELD(Tank, position.y, POSITION_BITS),
    SIGNED_FIELD(Tank, velocity.x, VELOCITY_BITS),
    SIGNED_FIELD(Tank, velocity.y, VELOCITY_BITS),
    UNSIGNED_FIELD(Tank, hull, ANGLE_BITS),
    UNSIGNED_FIELD(Tank, turret, ANGLE_BITS),
    UNSIGNED_FIELD(Tank, health, HEALTH_BITS),
    UNSIGNED_FIELD(Tank, weapon, WEAPON_BITS),
    UNSIGNED_FIELD(Tank, reload, RELOAD_BITS),
    UNSIGNED_FIELD(Tank, grenades, AMMO_BITS),
    UNSIGNED_FIELD(Tank, slugs, AMMO_BITS),
    UNSIGNED_FIELD(Tank, respawn, RESPAWN_BITS),
    UNSIGNED_FIELD(Tank, spawns, COUNTER_BITS),
    UNSIGNED_FIELD(Tank, shots, COUNTER_BITS),
    UNSIGNED_FIELD(Tank, killer, PLAYER_BITS),
    UNSIGNED_FIELD(Tank, team, FLAG_BITS),
    UNSIGNED_FIELD(Tank, ready, FLAG_BITS),
    UNSIGNED_FIELD(Tank, score, COUNTER_BITS),
    {0},
};

/* A valid STATE packet, decoded. */
typedef struct {
    Address sender;
    Micros arrived_us;
    uint16_t sequence;
    RemoteTank remote;
} State;

struct Broadcast {
    BroadcastConfig config;
    uint16_t next_sequence;
    uint32_t state_count;
    State states[MAX_PLAYERS]; /* at most one from each sender, in no order */
};

Broadcast *broadcast_create(const BroadcastConfig *config) {
    Broadcast *broadcast = calloc(1, sizeof *broadcast);
    if (broadcast != NULL) {
        broadcast->config = *config;
        broadcast->next_sequence = config->first_sequence;
    }
    return broadcast;
}

void broadcast_destroy(Broadcast *broadcast) {
    free(broadcast);
}

void tank_write(BitWriter *writer, const Tank *tank) {
    fields_write(writer, tank_layout, tank);
}

bool tank_read(BitReader *reader, Tank *tank) {
    return fields_read(reader, tank_layout, tank) && tank->health <= TANK_FULL_HEALTH &&
           tank->weapon < WEAPON_COUNT;
}

bool sequence_is_newer(uint16_t a, uint16_t b) {
    /* A smaller number is the newer one only if the short way to it is across the wrap. */
    return a > b ? a - b < HALF_OF_SEQUENCES : b - a > HALF_OF_SEQUENCES;
}

static bool is_other_player(const Broadcast *broadcast, Address address) {
    return address < broadcast->config.players && address != broadcast->config.self;
}

void broadcast_send(Broadcast *broadcast, Tick tick, const Tank *tank, Outbox *outbox) {
    uint8_t bytes[PACKET_MAX_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, PACKET_STATE, TYPE_BITS);
    bits_write(&writer, broadcast->next_sequence++, SEQUENCE_BITS);
    bits_write(&writer, tick, TICK_BITS);
    tank_write(&writer, tank);
    for (Address to = 0; to < broadcast->config.players; to++) {
        if (is_other_player(broadcast, to)) {
            outbox_send(outbox, to, &writer);
        }
    }
}

/* Returns false if the packet is not a valid STATE. `state` may then hold anything. */
static bool state_read(const Packet *packet, State *state) {
    *state = (State){.sender = packet->address, .arrived_us = packet->arrived_us};
    BitReader reader = packet_reader(packet);
    const uint32_t type = bits_read(&reader, TYPE_BITS);
    state->sequence = (uint16_t)bits_read(&reader, SEQUENCE_BITS);
    state->remote.tick = bits_read(&reader, TICK_BITS);
    return type == PACKET_STATE && tank_read(&reader, &state->remote.tank) &&
           bits_finished(&reader);
}

/* Where the state of `sender` is in the list, or the length of the list if it has none. */
static uint32_t find_state(const Broadcast *broadcast, Address sender) {
    uint32_t index = 0;
    while (index < broadcast->state_count && broadcast->states[index].sender != sender) {
        index++;
    }
    return index;
}

static void keep_if_newest(Broadcast *broadcast, const State *state) {
    const uint32_t index = find_state(broadcast, state->sender);
    if (index == broadcast->state_count) {
        broadcast->states[broadcast->state_count++] = *state;
    } else if (sequence_is_newer(state->sequence, broadcast->states[index].sequence)) {
        broadcast->states[index] = *state;
    }
}

static void forget_silent(Broadcast *broadcast, Micros when_us) {
    /* Backwards, so that the state which fills a hole has already been looked at. */
    for (uint32_t index = broadcast->state_count; index-- > 0;) {
        if (when_us - broadcast->states[index].arrived_us >= TIMEOUT_US) {
            broadcast->states[index] = broadcast->states[--broadcast->state_count];
        }
    }
}

void broadcast_receive(Broadcast *broadcast, const Inbox *inbox, Micros now_us) {
    for (uint16_t i = 0; i < inbox->count; i++) {
        const Packet *packet = &inbox->packets[i];
        State state;
        if (is_other_player(broadcast, packet->address) && state_read(packet, &state)) {
            /* Judge each packet as of its arrival, so that the timing of our steps cannot decide
             * whether it is a straggler or the first word after a restart. */
            forget_silent(broadcast, packet->arrived_us);
            keep_if_newest(broadcast, &state);
        }
    }
    forget_silent(broadcast, now_us);
}

bool broadcast_remote(const Broadcast *broadcast, PlayerId player, RemoteTank *remote) {
    const uint32_t index = find_state(broadcast, player);
    if (index == broadcast->state_count) {
        return false;
    }
    *remote = broadcast->states[index].remote;
    return true;
}
