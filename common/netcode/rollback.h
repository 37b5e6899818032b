/* Lab 12: play each tick at once, with a guess for the commands that have not come. When a guess
 * turns out wrong, go back and play those ticks again.
 *
 * Your lab 2 still carries the commands. Each step, the glue does this:
 *
 *     rollback_add_input for each command that has come;
 *     rollback_read_status for each sync status that has come;
 *     rollback_resimulate(rollback, cosmetic_events);
 *     while (rollback_confirm(rollback, &played)) { note it, and show its game events }
 *     for each tick that the clock says is due:
 *         if (!rollback_should_stall(rollback) && rollback_advance(rollback, cosmetic_events)) {
 *             rollback_add_input the keys that are down now, for the tick one input delay on;
 *         }
 *     send each other player what rollback_write_status gives, and draw rollback_world.
 *
 * It confirms at most 8 ticks in a step. A tick is played with world_play, from game/step.h. */
#ifndef NETCODE_ROLLBACK_H
#define NETCODE_ROLLBACK_H

#include "game/step.h"
#include "netcode/cosmetic_events.h"
#include "netcode/sync_status.h"

typedef struct Rollback Rollback;

typedef struct {
    PlayerId self;
    uint8_t players; /* they are numbered from 0; at most ROLLBACK_PLAYERS */
    World start;     /* at tick 0, which counts as confirmed */
} RollbackConfig;

/* Returns NULL if memory runs out. `config` does not outlive the call. */
Rollback *rollback_create(const RollbackConfig *config);
void rollback_destroy(Rollback *rollback);

/* Takes the command of a player, who may be this peer. Each player's come in order from tick 1,
 * once each, and may be ahead of the screen. None comes from a disconnected player. A ring of
 * 2 * ROLLBACK_REACH for each player holds all that you need. */
void rollback_add_input(Rollback *rollback, PlayerId player, Tick tick, Command command);

/* Plays the next tick for the screen, and returns true. Returns false, and does nothing, if that
 * tick is more than ROLLBACK_WINDOW after the last one that rollback_confirm has handed out.
 * The guess at a missing command is command_held of that player's newest. */
bool rollback_advance(Rollback *rollback, CosmeticEvents *cosmetic_events);

/* Makes the screen's world what it would be, had all that is known now been known all along.
 *
 * Both this and rollback_advance add to `cosmetic_events` each event that event_is_cosmetic, the
 * first time that it happens. Two are the same if their tick, `kind`, `player` and `other` are,
 * wherever they are, and even within one playing of a tick. */
void rollback_resimulate(Rollback *rollback, CosmeticEvents *cosmetic_events);

/* The world on the screen. It lasts until the next call that is not const. */
const World *rollback_world(const Rollback *rollback);

/* A tick, as world_play left it. */
typedef struct {
    TickInput input;
    World world;
    Events events;
} Played;

/* Hands out the tick after the last one that was confirmed, if it has been played and nothing in it
 * is a guess. It is called only when rollback_resimulate has seen all that has come. */
bool rollback_confirm(Rollback *rollback, Played *played);

/* Whether to let this tick of the clock go by, because this peer is ahead of another. Peers must
 * come within 2 ticks of each other, on average, in 4 s. Stall at most once in any 4 ticks, and not
 * for a player who has disconnected. */
bool rollback_should_stall(Rollback *rollback);

/* Fills a sync status, which starts as zeros, for a connected player. */
void rollback_write_status(const Rollback *rollback, PlayerId to, SyncStatus *sync_status);

/* Takes a sync status from a connected player. They can be lost, repeated and out of order.
 *
 * Every player that it reports as disconnected is disconnected, unless that is this peer. Final
 * inputs add to the commands that are known, if they leave no gap. Once every other player who
 * remains has sent a sync status with the same `disconnected` as this peer's, all have the same
 * commands of those who left, and there will be no more. Such a player is then not `present` in any
 * tick after their last command. Until then, their commands are guessed like anyone's. What is
 * agreed stays so when more leave. */
void rollback_read_status(Rollback *rollback, PlayerId from, const SyncStatus *sync_status);

/* Notes that a player has disconnected: they have timed out, or they are this peer and are leaving.
 * A peer that has left only sends sync statuses. If nobody else remains, there is nobody left to
 * agree with. */
void rollback_disconnect(Rollback *rollback, PlayerId player);

PlayerSet rollback_disconnected(const Rollback *rollback);

#endif
