/* Lab 3, second module: one server owns the world. Clients send it commands, and it sends them
 * snapshots.
 *
 * A client's glue stamps a command each tick, writes it with commands_write, and draws the newest
 * snapshot that snapshot_read accepts.
 *
 * The server's glue tells the authority who joins and leaves, gives it each batch that
 * commands_read accepts, and calls authority_tick 60 times a second. Every few ticks it sends each
 * player a snapshot, with snapshot_write. A server can be up for a year, so ticks go up to 2^31. */
#ifndef NETCODE_AUTHORITY_H
#define NETCODE_AUTHORITY_H

#include "game/step.h"
#include "game/weapon.h"
#include "netcode/broadcast.h"
#include "netcode/formats.h"

enum {
    MAX_BATCH = 64,

    /* How far ahead of the server's next tick a command may be stamped. */
    COMMAND_HORIZON = 120,

    /* For how many ticks in a row a missing command must be covered by the last keys. After that a
     * server may keep repeating them, or give the idle command. */
    HOLD_TICKS = 30,
};

/* Commands for ticks that follow one another, oldest first. */
typedef struct {
    uint8_t count; /* from 1 to MAX_BATCH */
    StampedCommand list[MAX_BATCH];
} CommandBatch;

/* Writes "Commands" in docs/protocol.md. */
void commands_write(BitWriter *writer, const CommandBatch *batch);

/* Returns false if the bits run out or the count is out of range. The glue checks that nothing is
 * left over. Whether each command is legal is for authority_submit to ask. */
bool commands_read(BitReader *reader, CommandBatch *batch);

/* Tells a client how well it is timing its commands. Lab 6 steers by it. */
typedef struct {
    /* The highest tick of any command accepted from this player, or 0. */
    Tick newest;

    /* When that command first came: its tick minus the server's next tick, clamped to fit.
     * So 0 is just in time, 3 is three ticks to spare, and -2 is two ticks late. */
    int8_t early;
} InputAck;

typedef struct {
    InputAck acknowledgement;
    World world; /* `random` is the server's secret: it is not sent, and is read as 0 */
} Snapshot;

/* Writes "Snapshot" in docs/protocol.md. */
void snapshot_write(BitWriter *writer, const World *world, InputAck acknowledgement);

/* Sets all of `snapshot`; absent tanks and empty projectile slots become zeros. Returns false if
 * the bits run out, or a tank or projectile is not valid. `snapshot` may then hold anything. */
bool snapshot_read(BitReader *reader, Snapshot *snapshot);

/* Says whom a railgun hits, or NO_PLAYER. Call it as judge.decide(judge.context, ...), with the
 * world as it is before the step. The glue supplies it: until lab 8 it is railgun_trace. */
typedef struct {
    PlayerId (*decide)(void *context, const World *world, PlayerId shooter,
                       const StampedCommand *shot);
    void *context;
} RailgunJudge;

typedef struct Authority Authority;

/* Returns NULL if memory runs out. */
Authority *authority_create(RailgunJudge judge);
void authority_destroy(Authority *authority);

/* A player is in the game from the next tick on, with a new tank, and with nothing left over from
 * whoever had their number before. One can leave, and another join, between the same two ticks. */
void authority_join(Authority *authority, PlayerId player);
void authority_leave(Authority *authority, PlayerId player);

/* Takes commands from a player who has joined. `next_tick` is the tick that the server plays next.
 *
 * A command is dropped if it is not legal, if its tick is more than COMMAND_HORIZON after
 * `next_tick`, or if its tick is no later than that of a command that authority_tick has used up.
 * Commands can come twice, and out of order. Of two for the same tick, keep either. */
void authority_submit(Authority *authority, PlayerId player, const CommandBatch *batch,
                      Tick next_tick);

/* Plays tick `world->tick + 1`, with exactly one call of world_step, and leaves in `input` what it
 * gave to that call. `input` starts as zeros. The referee replays it, and must get the same world.
 * `events` is for that call to fill.
 *
 * A player's commands that are stamped with this tick or an earlier one are due. All of them are
 * used up now, and one is applied:
 *   - the oldest that fires, if any does, so that a tap of the trigger is not lost;
 *   - or else the newest.
 * If none is due, the newest command ever used up is repeated, as command_held gives it. Before the
 * first, a player has the idle command.
 *
 * Each player for whom railgun_fires gets a verdict from the judge. Give it the applied command as
 * it was submitted, with its own tick and view time: lab 8 judges the shot by them. */
void authority_tick(Authority *authority, World *world, TickInput *input, Events *events);

InputAck authority_input_ack(const Authority *authority, PlayerId player);

#endif
