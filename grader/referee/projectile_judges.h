/* The judges of projectiles that are drawn by dead reckoning. */
#ifndef GRADER_REFEREE_PROJECTILE_JUDGES_H
#define GRADER_REFEREE_PROJECTILE_JUDGES_H

#include "grader/referee/review.h"

/* Where the referee reckons that a projectile is. */
typedef struct {
    bool is_flying;
    bool has_bounced;
    Vec position;
} Flight;

Flight flight_at(Projectile known, Tick tick, GameTime when, Terrain terrain);

/* The median shell is drawn within half a tile of where it really is. */
bool shells_are_in_the_present(Review *review);

/* These compare each projectile with the newest snapshot that had come, flown on to the moment that
 * the glue asked for. Each fails too if what it is about never came up. */
bool shells_fly_straight(Review *review);
bool flights_end(Review *review);
bool grenades_bounce(Review *review);

#endif
