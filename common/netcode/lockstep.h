/* Lab 2: only commands travel, and every peer plays the same ticks with the same commands.
 *
 * Each step, the glue does this:
 *
 *     lockstep_receive(lockstep, inbox, now_us);
 *     for each tick that the clock says is due:
 *         if (lockstep_next(lockstep, commands)) {
 *             play the tick with those commands;
 *             lockstep_record(lockstep, &world);
 *             lockstep_submit(lockstep, the keys that are down now);
 *         }
 *     lockstep_send(lockstep, outbox);
 *
 * With an input delay of D, ticks 1 to D have the idle command for every player, and those commands
 * are never sent. The first command submitted is for tick D + 1. The command for tick T travels
 * with the checksum of its sender's world at tick T - D. */
#ifndef NETCODE_LOCKSTEP_H
#define NETCODE_LOCKSTEP_H

#include "game/world.h"
#include "netcode/formats.h"
#include "netcode/protocol.h"
#include "wire/packet.h"

/* No peer gets more than D ticks ahead of another, so at most 2 * D commands are unacknowledged.
 * You may count on that: a peer that held back its acks could stop the game in any case. */
enum { MAX_INPUT_DELAY = 60 };

/* "Checksum" in docs/protocol.md. */
uint32_t world_checksum(const World *world);

typedef struct Lockstep Lockstep;

typedef struct {
    PlayerId self;
    uint8_t players;     /* they are numbered from 0, and a player's address is their number */
    uint8_t input_delay; /* D, in ticks: from 1 to MAX_INPUT_DELAY, and the same for every peer */
} LockstepConfig;

typedef struct {
    /* The first tick at which another peer's checksum differed from ours, or 0. It must be here by
     * the time lockstep_next has handed out the commands that came with that checksum. The game
     * goes on after a desync, so that the other peers find out too. */
    Tick desync_tick;

    /* The players who were heard from, and then sent no valid packet for TIMEOUT_US or more.
     * One who was never heard from is not here: they may just be slow to start. */
    PlayerSet timed_out;
} LockstepStatus;

/* Returns NULL if memory runs out. `config` does not outlive the call. */
Lockstep *lockstep_create(const LockstepConfig *config);
void lockstep_destroy(Lockstep *lockstep);

/* Takes this player's command for the first tick that has none yet, and returns that tick.
 * The world of D ticks before it has always been recorded. */
Tick lockstep_submit(Lockstep *lockstep, Command command);

/* Finds the command of `player`, who may be this peer, for a tick that lockstep_next has not yet
 * handed out. Returns false if it has not come. The glue uses this to show who is holding up the
 * game. */
bool lockstep_command(const Lockstep *lockstep, PlayerId player, Tick tick, Command *command);

/* If every player's command for the next tick is here, puts player N's in commands[N], moves on to
 * the tick after and returns true. The first tick is 1. */
bool lockstep_next(Lockstep *lockstep, Command commands[MAX_PLAYERS]);

/* Notes the checksum of the world that has just been played. */
void lockstep_record(Lockstep *lockstep, const World *world);

/* Sends one INPUTS packet to every other player, with every command that they have not
 * acknowledged and no others. It is sent even if it holds no command, and even to a player who has
 * timed out. */
void lockstep_send(Lockstep *lockstep, Outbox *outbox);

/* Takes in commands and acknowledgements.
 * A packet that is not a valid INPUTS from another player changes nothing. */
void lockstep_receive(Lockstep *lockstep, const Inbox *inbox, Micros now_us);

LockstepStatus lockstep_status(const Lockstep *lockstep);

#endif
