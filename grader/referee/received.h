/* Which snapshots each client has been given, and so what it can know. */
#ifndef GRADER_REFEREE_RECEIVED_H
#define GRADER_REFEREE_RECEIVED_H

#include "grader/referee/review.h"
#include "netcode/interpolation.h"

/* Two correct blends can round differently by this many units, or steps of an angle. */
enum { BLEND_TOLERANCE = 2 };

/* All zeros has had none. */
typedef struct {
    Tick ticks[TRACK_SAMPLES]; /* newest first, and then zeros */
    uint32_t late_count;       /* how many came after a newer one */
} Received;

void received_add(Received *received, Tick tick);

/* Steps through this frame's packets. */
void received_update(Review *review, Received received[MAX_PLAYERS]);

/* The true world of the newest snapshot, or NULL. */
const World *received_newest(const Review *review, const Received *received);

/* The true worlds of the snapshots on either side of a moment. Either may be NULL. */
typedef struct {
    GameTime when;
    const World *from, *to;
} Bracket;

Bracket received_around(const Review *review, const Received *received, GameTime when);

/* A player's tank in a world, or NULL if either is missing. */
const Tank *tank_in(const World *world, PlayerId player);

/* The referee's own blend of two poses. */
Pose pose_between(Pose from, Tick from_tick, Pose to, Tick to_tick, GameTime when);

/* Where a tank that is in bracket.from is to be drawn, by the rules of lab 4. */
Pose bracket_pose(Bracket bracket, PlayerId player);

bool poses_agree(Pose a, Pose b);

/* The projectile that a screen shows for this slot and shot, or NULL. */
const SeenProjectile *projectile_on_screen(const View *view, uint32_t slot, uint8_t shot);

#endif
