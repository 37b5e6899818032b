/* Lab 2, a second solution: commands wait in queues that slide, and leave when they are played or
 * acknowledged, so there is no ring. Every player's queue of unplayed commands starts at the same
 * tick, and two checksums are compared as soon as both are there. */
#include "netcode/lockstep.h"

#include "base/integers.h"

#include <stdlib.h>
#include <string.h>

/* The longest queue: no more are unacknowledged, and rule 4 lets no more be unplayed. */
enum { QUEUE_CAPACITY = 2 * MAX_INPUT_DELAY };

#define CHECKSUM_START UINT32_C(2166136261)
#define CHECKSUM_PRIME UINT32_C(16777619)

/* What travels for one tick T: the command, and the checksum of the sender's world at T - D. */
typedef struct {
    Command command;
    uint32_t checksum;
} Entry;

/* The entries for `count` ticks in a row. An empty queue still knows which tick comes next. */
typedef struct {
    Tick first;
    uint32_t count;
    Entry entries[QUEUE_CAPACITY];
} Queue;

typedef struct {
    Queue unplayed; /* their commands that lockstep_next has not handed out */
    Queue owed;     /* our commands that they have not acknowledged */
    bool heard;
    Micros heard_us;
} Player;

struct Lockstep {
    LockstepConfig config;
    Player players[MAX_PLAYERS];
    Queue recorded; /* our checksums, each waiting for the command that it will travel with */
    Tick desync_tick;
    Micros now_us; /* as of the last lockstep_receive */
};

/* An INPUTS packet, decoded. It has room for any count that the wire can hold. */
typedef struct {
    Tick ack;
    Tick first;
    uint32_t count;
    Entry entries[1 << COUNT_BITS];
} Inputs;

/* The tick that the next entry pushed will be for. */
static Tick queue_end(const Queue *queue) {
    return queue->first + queue->count;
}

/* Returns NULL if the queue does not hold that tick. */
static const Entry *queue_find(const Queue *queue, Tick tick) {
    if (tick < queue->first || tick >= queue_end(queue)) {
        return NULL;
    }
    return &queue->entries[tick - queue->first];
}

/* Drops every entry up to and including `tick`. An older tick does nothing, so a stale ack is
 * harmless. A queue is seldom much longer than D, so sliding it is cheap. */
static void queue_drop_through(Queue *queue, Tick tick) {
    if (queue_find(queue, tick) == NULL) {
        return;
    }
    const uint32_t dropped = tick - queue->first + 1;
    queue->first += dropped;
    queue->count -= dropped;
    memmove(queue->entries, queue->entries + dropped, queue->count * sizeof(Entry));
}

static void queue_push(Queue *queue, Entry entry) {
    /* Only a peer that plays on without acknowledging can overfill a queue. It must have had the
     * oldest command to get so far, so that is the one to lose. */
    if (queue->count == QUEUE_CAPACITY) {
        queue_drop_through(queue, queue->first);
    }
    queue->entries[queue->count++] = entry;
}

Lockstep *lockstep_create(const LockstepConfig *config) {
    Lockstep *lockstep = calloc(1, sizeof *lockstep);
    if (lockstep == NULL) {
        return NULL;
    }
    lockstep->config = *config;
    const Tick first_sent = config->input_delay + 1U;
    lockstep->recorded.first = first_sent;
    for (PlayerId id = 0; id < config->players; id++) {
        Player *player = &lockstep->players[id];
        /* Zeros are the idle command, so the first D entries are there already. */
        player->unplayed.first = 1;
        player->unplayed.count = config->input_delay;
        player->owed.first = first_sent;
    }
    return lockstep;
}

void lockstep_destroy(Lockstep *lockstep) {
    free(lockstep);
}

static bool is_other_player(const Lockstep *lockstep, Address address) {
    return address < lockstep->config.players && address != lockstep->config.self;
}

static const Queue *own_unplayed(const Lockstep *lockstep) {
    return &lockstep->players[lockstep->config.self].unplayed;
}

/* Compares the checksums that go with our command for `tick` and with theirs, if both are here.
 * A tick is not played without both, so neither can have left before the other comes. */
static void compare_checksums(Lockstep *lockstep, const Player *player, Tick tick) {
    const Entry *ours = queue_find(own_unplayed(lockstep), tick);
    const Entry *theirs = queue_find(&player->unplayed, tick);
    if (ours == NULL || theirs == NULL || ours->checksum == theirs->checksum) {
        return;
    }
    /* A slow link can report an earlier tick after a fast one has named a later. */
    const Tick described = tick - lockstep->config.input_delay;
    if (lockstep->desync_tick == 0 || described < lockstep->desync_tick) {
        lockstep->desync_tick = described;
    }
}

Tick lockstep_submit(Lockstep *lockstep, Command command) {
    const Tick tick = queue_end(own_unplayed(lockstep));
    /* The header promises that this tick's checksum is recorded, so it is at the front. */
    const Entry entry = {command, lockstep->recorded.entries[0].checksum};
    queue_drop_through(&lockstep->recorded, tick);

    queue_push(&lockstep->players[lockstep->config.self].unplayed, entry);
    for (PlayerId id = 0; id < lockstep->config.players; id++) {
        if (is_other_player(lockstep, id)) {
            queue_push(&lockstep->players[id].owed, entry);
            compare_checksums(lockstep, &lockstep->players[id], tick);
        }
    }
    return tick;
}

bool lockstep_command(const Lockstep *lockstep, PlayerId player, Tick tick, Command *command) {
    const Entry *entry = queue_find(&lockstep->players[player].unplayed, tick);
    if (entry == NULL) {
        return false;
    }
    *command = entry->command;
    return true;
}

bool lockstep_next(Lockstep *lockstep, Command commands[MAX_PLAYERS]) {
    for (PlayerId id = 0; id < lockstep->config.players; id++) {
        if (lockstep->players[id].unplayed.count == 0) {
            return false;
        }
    }
    for (PlayerId id = 0; id < lockstep->config.players; id++) {
        Queue *unplayed = &lockstep->players[id].unplayed;
        commands[id] = unplayed->entries[0].command;
        queue_drop_through(unplayed, unplayed->first);
    }
    return true;
}

static void inputs_write(BitWriter *writer, const Player *player) {
    bits_write(writer, PACKET_INPUTS, TYPE_BITS);
    bits_write(writer, queue_end(&player->unplayed) - 1, TICK_BITS);
    bits_write(writer, player->owed.first, TICK_BITS);
    bits_write(writer, player->owed.count, COUNT_BITS);
    for (uint32_t i = 0; i < player->owed.count; i++) {
        command_write(writer, player->owed.entries[i].command);
        bits_write(writer, player->owed.entries[i].checksum, CHECKSUM_BITS);
    }
}

void lockstep_send(Lockstep *lockstep, Outbox *outbox) {
    for (PlayerId id = 0; id < lockstep->config.players; id++) {
        if (is_other_player(lockstep, id)) {
            uint8_t bytes[PACKET_MAX_BYTES];
            BitWriter writer = bits_writer(bytes, sizeof bytes);
            inputs_write(&writer, &lockstep->players[id]);
            outbox_send(outbox, id, &writer);
        }
    }
}

/* Returns false if the packet has the wrong type or size. `inputs` may then hold anything. */
static bool inputs_read(const Packet *packet, Inputs *inputs) {
    BitReader reader = packet_reader(packet);
    const uint32_t type = bits_read(&reader, TYPE_BITS);
    inputs->ack = bits_read(&reader, TICK_BITS);
    inputs->first = bits_read(&reader, TICK_BITS);
    inputs->count = bits_read(&reader, COUNT_BITS);
    for (uint32_t i = 0; i < inputs->count; i++) {
        command_read(&reader, &inputs->entries[i].command);
        inputs->entries[i].checksum = bits_read(&reader, CHECKSUM_BITS);
    }
    return type == PACKET_INPUTS && bits_finished(&reader);
}

/* The four rules of "INPUTS" in docs/protocol.md, in order. */
static bool inputs_are_possible(const Lockstep *lockstep, const Player *sender,
                                const Inputs *inputs) {
    for (uint32_t i = 0; i < inputs->count; i++) {
        if (!command_is_legal(inputs->entries[i].command)) {
            return false;
        }
    }
    /* In 64 bits, so that no choice of `first` can make the sum wrap. */
    const int64_t last = (int64_t)inputs->first + inputs->count - 1;
    const int64_t newest_own = queue_end(own_unplayed(lockstep)) - 1;
    return inputs->ack <= newest_own && inputs->first <= queue_end(&sender->unplayed) &&
           last <= newest_own + lockstep->config.input_delay;
}

static void take_inputs(Lockstep *lockstep, Player *sender, const Inputs *inputs) {
    queue_drop_through(&sender->owed, inputs->ack);
    /* Starting at the first tick that we lack skips the repeats. Rule 3 leaves no gap before it. */
    for (Tick tick = queue_end(&sender->unplayed); tick < inputs->first + inputs->count; tick++) {
        queue_push(&sender->unplayed, inputs->entries[tick - inputs->first]);
        compare_checksums(lockstep, sender, tick);
    }
}

void lockstep_receive(Lockstep *lockstep, const Inbox *inbox, Micros now_us) {
    lockstep->now_us = now_us;
    for (uint16_t i = 0; i < inbox->count; i++) {
        const Packet *packet = &inbox->packets[i];
        if (!is_other_player(lockstep, packet->address)) {
            continue;
        }
        Player *sender = &lockstep->players[packet->address];
        Inputs inputs;
        if (inputs_read(packet, &inputs) && inputs_are_possible(lockstep, sender, &inputs)) {
            take_inputs(lockstep, sender, &inputs);
            sender->heard = true;
            sender->heard_us = packet->arrived_us;
        }
    }
}

/* The numbers come as int64_t, which holds any member, signed or not, without a cast. */
static uint32_t fold(uint32_t checksum, int64_t number) {
    return (checksum ^ (uint32_t)number) * CHECKSUM_PRIME;
}

static uint32_t fold_all(uint32_t checksum, const int64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        checksum = fold(checksum, numbers[i]);
    }
    return checksum;
}

static uint32_t fold_tank(uint32_t checksum, const Tank *tank) {
    const int64_t numbers[] = {
        tank->position.x, tank->position.y, tank->velocity.x, tank->velocity.y, tank->hull,
        tank->turret,     tank->health,     tank->weapon,     tank->reload,     tank->grenades,
        tank->slugs,      tank->respawn,    tank->spawns,     tank->shots,      tank->killer,
        tank->team,       tank->ready,      tank->score,
    };
    return fold_all(checksum, numbers, COUNT_OF(numbers));
}

static uint32_t fold_projectile(uint32_t checksum, PlayerId owner, const Projectile *projectile) {
    const int64_t numbers[] = {
        owner,
        projectile->kind,
        projectile->shot,
        projectile->position.x,
        projectile->position.y,
        projectile->velocity.x,
        projectile->velocity.y,
        projectile->fuse,
    };
    return fold_all(checksum, numbers, COUNT_OF(numbers));
}

/* Steps 1 to 4 of "Checksum": all but the tanks and the projectiles. */
static uint32_t fold_arena(uint32_t checksum, const World *world) {
    checksum = fold(checksum, world->tick);
    checksum = fold(checksum, world->random);
    for (const Field *field = match_fields; field->kind != FIELD_END; field++) {
        checksum = fold(checksum, field_value(field, &world->match));
    }
    checksum = fold(checksum, world->destroyed);
    checksum = fold(checksum, world->present);
    for (uint32_t i = 0; i < MAX_PICKUPS; i++) {
        checksum = fold(checksum, world->pickups[i]);
    }
    return checksum;
}

uint32_t world_checksum(const World *world) {
    uint32_t checksum = fold_arena(CHECKSUM_START, world);
    for (uint32_t id = 0; id < MAX_PLAYERS; id++) {
        if (players_has(world->present, (PlayerId)id)) {
            checksum = fold_tank(checksum, &world->tanks[id]);
        }
    }
    for (uint32_t slot = 0; slot < MAX_PROJECTILES; slot++) {
        if (world->projectiles[slot].kind != PROJECTILE_NONE) {
            checksum = fold_projectile(checksum, projectile_owner(slot), &world->projectiles[slot]);
        }
    }
    return checksum;
}

void lockstep_record(Lockstep *lockstep, const World *world) {
    queue_push(&lockstep->recorded, (Entry){.checksum = world_checksum(world)});
}

LockstepStatus lockstep_status(const Lockstep *lockstep) {
    LockstepStatus status = {.desync_tick = lockstep->desync_tick};
    for (PlayerId id = 0; id < lockstep->config.players; id++) {
        const Player *player = &lockstep->players[id];
        if (player->heard && lockstep->now_us - player->heard_us >= TIMEOUT_US) {
            status.timed_out = players_with(status.timed_out, id);
        }
    }
    return status;
}
