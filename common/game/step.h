/* Plays one tick of the game. The same world and input always give the same next world. */
#ifndef GAME_STEP_H
#define GAME_STEP_H

#include "game/event.h"
#include "game/world.h"

/* Everything from outside that decides a tick. All zeros is a tick with nobody in it. */
typedef struct {
    /* Who is in the game. A player new to this set gets a tank, and one no longer in it loses it.
     */
    PlayerSet present;

    /* Who gets a new tank even if they were present: someone else has taken over their number. */
    PlayerSet joined;

    Command commands[MAX_PLAYERS];

    /* The railgun's verdicts. They are given to the step, not found by it, because a server may
     * judge a shot in the past (lab 8). tick_input_add_hit records one. */
    PlayerSet hitters;
    PlayerId victims[MAX_PLAYERS];

    /* Stage 1 only: tanks that other peers decide. They fire when told to, and are neither moved
     * nor hurt. */
    PlayerSet remote;
} TickInput;

/* Records that the railgun of `shooter` hits `victim`. Does nothing if that is NO_PLAYER. */
void tick_input_add_hit(TickInput *input, PlayerId shooter, PlayerId victim);

/* Whom the railgun of `shooter` hits, or NO_PLAYER. */
PlayerId tick_input_victim(const TickInput *input, PlayerId shooter);

/* Plays tick `world->tick + 1`, and replaces `events` with what happened in it.
 * In order: players come and go, tanks fire, tanks drive, projectiles fly, pick-ups are taken, the
 * dead respawn, and the match moves on. So a shot leaves from where the tank was before the step.
 */
void world_step(World *world, const TickInput *input, Events *events);

/* The same, for a world in which nobody lags: first it adds to `input` the verdict of each railgun
 * that fires, as the beam goes in this world. `input` comes with no verdict. */
void world_play(World *world, TickInput *input, Events *events);

#endif
