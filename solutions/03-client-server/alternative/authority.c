/* Lab 3, a second solution: each player's commands wait in a list that is sorted by tick, so the
 * ones that are due are always at its front. A player who falls silent keeps their keys for
 * HOLD_TICKS, and then goes idle. */
#include "netcode/authority.h"

#include "base/integers.h"

#include <stdlib.h>
#include <string.h>

void commands_write(BitWriter *writer, const CommandBatch *batch) {
    bits_write(writer, batch->list[0].tick, TICK_BITS);
    bits_write(writer, batch->count, COUNT_BITS);
    for (uint8_t i = 0; i < batch->count; i++) {
        stamped_command_write(writer, &batch->list[i]);
    }
}

bool commands_read(BitReader *reader, CommandBatch *batch) {
    const Tick first = bits_read(reader, TICK_BITS);
    const uint32_t count = bits_read(reader, COUNT_BITS);
    if (count < 1 || count > MAX_BATCH) {
        return false;
    }
    batch->count = (uint8_t)count;
    for (uint32_t i = 0; i < count; i++) {
        if (!stamped_command_read(reader, first + i, &batch->list[i])) {
            return false;
        }
    }
    return true;
}

static const Field ack_fields[] = {
    UNSIGNED_FIELD(InputAck, newest, TICK_BITS),
    SIGNED_FIELD(InputAck, early, EARLY_BITS),
    {0},
};

/* The owner goes before these. It is not a member, because the slot implies it. */
static const Field projectile_fields[] = {
    UNSIGNED_FIELD(Projectile, kind, KIND_BITS),
    UNSIGNED_FIELD(Projectile, shot, COUNTER_BITS),
    UNSIGNED_FIELD(Projectile, position.x, POSITION_BITS),
    UNSIGNED_FIELD(Projectile, position.y, POSITION_BITS),
    SIGNED_FIELD(Projectile, velocity.x, VELOCITY_BITS),
    SIGNED_FIELD(Projectile, velocity.y, VELOCITY_BITS),
    UNSIGNED_FIELD(Projectile, fuse, FUSE_BITS),
    {0},
};

static void terrain_write(BitWriter *writer, const World *world) {
    bits_write(writer, world->destroyed, CRATES_BITS);
    for (uint32_t i = 0; i < MAX_PICKUPS; i++) {
        bits_write(writer, world->pickups[i], PICKUP_BITS);
    }
}

static bool terrain_read(BitReader *reader, World *world) {
    world->destroyed = bits_read(reader, CRATES_BITS);
    for (uint32_t i = 0; i < MAX_PICKUPS; i++) {
        world->pickups[i] = (uint16_t)bits_read(reader, PICKUP_BITS);
    }
    return bits_ok(reader);
}

static void tanks_write(BitWriter *writer, const World *world) {
    bits_write(writer, world->present, PLAYER_SET_BITS);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(world->present, player)) {
            tank_write(writer, &world->tanks[player]);
        }
    }
}

static bool tanks_read(BitReader *reader, World *world) {
    world->present = (PlayerSet)bits_read(reader, PLAYER_SET_BITS);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(world->present, player) && !tank_read(reader, &world->tanks[player])) {
            return false;
        }
    }
    return bits_ok(reader);
}

static void projectiles_write(BitWriter *writer, const World *world) {
    uint8_t slots[MAX_PROJECTILES];
    uint8_t count = 0;
    for (uint32_t slot = 0; slot < MAX_PROJECTILES; slot++) {
        if (world->projectiles[slot].kind != PROJECTILE_NONE) {
            slots[count++] = (uint8_t)slot;
        }
    }
    bits_write(writer, count, COUNT_BITS);
    for (uint8_t i = 0; i < count; i++) {
        bits_write(writer, projectile_owner(slots[i]), PLAYER_BITS);
        fields_write(writer, projectile_fields, &world->projectiles[slots[i]]);
    }
}

/* The count needs no limit: it is never an index, and any owner and shot give a slot in range. */
static bool projectiles_read(BitReader *reader, World *world) {
    const uint32_t count = bits_read(reader, COUNT_BITS);
    for (uint32_t i = 0; i < count; i++) {
        const PlayerId owner = (PlayerId)bits_read(reader, PLAYER_BITS);
        Projectile projectile = {0};
        if (!fields_read(reader, projectile_fields, &projectile) ||
            (projectile.kind != PROJECTILE_SHELL && projectile.kind != PROJECTILE_GRENADE)) {
            return false;
        }
        world->projectiles[projectile_slot(owner, projectile.shot)] = projectile;
    }
    return bits_ok(reader);
}

void snapshot_write(BitWriter *writer, const World *world, InputAck acknowledgement) {
    bits_write(writer, world->tick, TICK_BITS);
    fields_write(writer, ack_fields, &acknowledgement);
    match_write(writer, &world->match);
    terrain_write(writer, world);
    tanks_write(writer, world);
    projectiles_write(writer, world);
}

bool snapshot_read(BitReader *reader, Snapshot *snapshot) {
    *snapshot = (Snapshot){0};
    World *world = &snapshot->world;
    world->tick = bits_read(reader, TICK_BITS);
    return fields_read(reader, ack_fields, &snapshot->acknowledgement) &&
           match_read(reader, &world->match) && terrain_read(reader, world) &&
           tanks_read(reader, world) && projectiles_read(reader, world);
}

/* At most COMMAND_HORIZON commands can be early, so the first three of a full list are all due.
 * Only two due commands can matter, the oldest shot and the newest, so one can always go. */
enum { PENDING_CAPACITY = COMMAND_HORIZON + 3 };

/* Commands that have not been used up: oldest first, and at most one for each tick. */
typedef struct {
    uint32_t count;
    StampedCommand list[PENDING_CAPACITY];
} Pending;

/* How many are stamped with `tick` or an earlier one. */
static uint32_t pending_up_to(const Pending *pending, Tick tick) {
    uint32_t count = 0;
    while (count < pending->count && pending->list[count].tick <= tick) {
        count++;
    }
    return count;
}

static void pending_remove(Pending *pending, uint32_t at, uint32_t count) {
    pending->count -= count;
    memmove(&pending->list[at], &pending->list[at + count],
            (pending->count - at) * sizeof pending->list[0]);
}

/* Keeps the first copy of a command that comes twice. Always leaves room for one more. */
static void pending_insert(Pending *pending, const StampedCommand *stamped) {
    const uint32_t at = pending_up_to(pending, stamped->tick);
    if (at > 0 && pending->list[at - 1].tick == stamped->tick) {
        return;
    }
    memmove(&pending->list[at + 1], &pending->list[at],
            (pending->count - at) * sizeof pending->list[0]);
    pending->list[at] = *stamped;
    pending->count++;
    if (pending->count == PENDING_CAPACITY) {
        /* Neither of the first two is the newest that is due, but the first may be the shot. */
        pending_remove(pending, pending->list[0].command.fire ? 1 : 0, 1);
    }
}

/* Of the first `due`, which is at least 1: the oldest that fires, or else the newest. */
static StampedCommand pending_choose(const Pending *pending, uint32_t due) {
    uint32_t at = 0;
    while (at + 1 < due && !pending->list[at].command.fire) {
        at++;
    }
    return pending->list[at];
}

/* All zeros is a player who has just joined. */
typedef struct {
    Pending pending;
    Tick oldest_wanted; /* the tick after that of the newest command used up */
    Command held;       /* that command's keys */
    uint8_t hold_left;  /* for how many more ticks they stand in for a missing command */
    InputAck acknowledgement;
} Driver;

static bool driver_accepts(const Driver *driver, const StampedCommand *stamped, int64_t early) {
    return command_is_legal(stamped->command) && early <= COMMAND_HORIZON &&
           stamped->tick >= driver->oldest_wanted;
}

/* A short gap is most likely the network's doing. After a long one the player may have gone, and a
 * tank that stops is better than one that drives on blind. */
static Command driver_guess(Driver *driver) {
    if (driver->hold_left == 0) {
        return (Command){0};
    }
    driver->hold_left--;
    return driver->held;
}

/* Uses up every command that is due at `tick`, and returns the one to apply. */
static StampedCommand driver_take(Driver *driver, Tick tick) {
    Pending *pending = &driver->pending;
    const uint32_t due = pending_up_to(pending, tick);
    if (due == 0) {
        return (StampedCommand){.tick = tick, .command = driver_guess(driver)};
    }
    const StampedCommand chosen = pending_choose(pending, due);
    const StampedCommand *newest = &pending->list[due - 1];
    driver->oldest_wanted = newest->tick + 1;
    driver->held = command_held(newest->command);
    driver->hold_left = HOLD_TICKS;
    pending_remove(pending, 0, due);
    return chosen;
}

struct Authority {
    RailgunJudge judge;
    PlayerSet present;
    PlayerSet newcomers; /* joined since the last tick: any tank with their number is not theirs */
    Driver drivers[MAX_PLAYERS];
};

Authority *authority_create(RailgunJudge judge) {
    Authority *authority = calloc(1, sizeof *authority);
    if (authority != NULL) {
        authority->judge = judge;
    }
    return authority;
}

void authority_destroy(Authority *authority) {
    free(authority);
}

void authority_join(Authority *authority, PlayerId player) {
    authority->present = players_with(authority->present, player);
    authority->newcomers = players_with(authority->newcomers, player);
    authority->drivers[player] = (Driver){0};
}

void authority_leave(Authority *authority, PlayerId player) {
    authority->present = players_without(authority->present, player);
    authority->newcomers = players_without(authority->newcomers, player);
}

void authority_submit(Authority *authority, PlayerId player, const CommandBatch *batch,
                      Tick next_tick) {
    Driver *driver = &authority->drivers[player];
    for (uint8_t i = 0; i < batch->count; i++) {
        const StampedCommand *stamped = &batch->list[i];
        /* Signed and wide, since a stamp can be late, or any number that a liar likes. */
        const int64_t early = (int64_t)stamped->tick - next_tick;
        if (!driver_accepts(driver, stamped, early)) {
            continue;
        }
        pending_insert(&driver->pending, stamped);
        if (stamped->tick > driver->acknowledgement.newest) {
            driver->acknowledgement.newest = stamped->tick;
            driver->acknowledgement.early = (int8_t)int_clamp(early, INT8_MIN, INT8_MAX);
        }
    }
}

void authority_tick(Authority *authority, World *world, TickInput *input, Events *events) {
    const RailgunJudge judge = authority->judge;
    input->present = authority->present;
    input->joined = authority->newcomers;
    authority->newcomers = 0;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (!players_has(input->present, player)) {
            continue;
        }
        const StampedCommand stamped = driver_take(&authority->drivers[player], world->tick + 1);
        input->commands[player] = stamped.command;
        if (railgun_fires(world, player, stamped.command)) {
            tick_input_add_hit(input, player, judge.decide(judge.context, world, player, &stamped));
        }
    }
    world_step(world, input, events);
}

InputAck authority_input_ack(const Authority *authority, PlayerId player) {
    return authority->drivers[player].acknowledgement;
}
