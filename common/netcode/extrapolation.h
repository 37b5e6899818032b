/* Lab 5: dead reckoning. Draw what no snapshot has shown yet, by working it out from the last one.
 *
 * In each frame the glue passes every projectile of the newest snapshot through reckon_projectile.
 * The moment that it asks for is the server's present, or from stage 6 on the predicted one. It
 * also passes each tank's Blend, from lab 4, through that tank's Reckoner. */
#ifndef NETCODE_EXTRAPOLATION_H
#define NETCODE_EXTRAPOLATION_H

#include "netcode/interpolation.h"

/* Works out where a projectile that was `known` at `tick` is at `when`. A moment before `tick`
 * counts as `tick`. `when` can be any distance after it.
 *
 * Returns false if a wall, a crate or the fuse has ended the flight by tick_at(when). Tanks are not
 * looked at. Otherwise `drawn` is the projectile at that tick, with its position blended towards
 * that of the next tick, even if that tick ends the flight. If the blend is inside a wall or crate,
 * the position is not blended. */
bool reckon_projectile(const Projectile *known, Tick tick, GameTime when, Terrain terrain,
                       Projectile *drawn);

/* A tank is carried on for this long after its last sample, and then stands still. */
#define RECKON_CAP_US (250 * MILLISECOND)

/* A wrong guess must be smoothed away this long after the sample that showed it up. */
#define RECKON_SMOOTHING_US (500 * MILLISECOND)

/* A guess that was further out than this may be corrected in one jump. */
enum { RECKON_SNAP_DISTANCE = 4 * TILE };

/* Draws one tank through the gaps in its samples. */
typedef struct Reckoner Reckoner;

/* Returns NULL if memory runs out. */
Reckoner *reckoner_create(void);
void reckoner_destroy(Reckoner *reckoner);

/* The pose to draw at `when`, which never goes back. `blend` is what track_blend gave for it, and
 * blend->from.state.tank is the tank. Frames in which the tank is not there are left out. Every
 * duration here is measured in `when`, and holds from 20 to 240 frames a second.
 *
 * The goal is blend->pose. But while blend->underrun is set, the goal is a guess: the tank goes on
 * from its sample in a straight line, at the velocity that it had, for at most RECKON_CAP_US. A
 * wall stops it, or makes it slide. Its angles stay as they were. A sample that does not fit stays
 * put.
 *
 * When a new sample replaces a guess, its position and hull go over to the new goal bit by bit: no
 * thirtieth of a second closes more than half of the gap that it opened, however many frames that
 * is. What is left of an earlier gap is part of the new one. A new life starts with no gap.
 *
 * Any position but that of blend->pose must be one where tank_fits. That comes first, so beside a
 * wall the tank may jump to its goal. It does not then jump back. */
Pose reckoner_draw(Reckoner *reckoner, const Blend *blend, GameTime when, Terrain terrain);

#endif
