/* The judges of lab 9's first module. They cannot read a packed body. They know which snapshots
 * have come, and hold each screen to those. */
#ifndef GRADER_LABS_09_BANDWIDTH_DELTA_JUDGES_H
#define GRADER_LABS_09_BANDWIDTH_DELTA_JUDGES_H

#include "grader/referee/review.h"

/* Each screen is what whole snapshots would have given it, to within delta.h's roughness. */
bool screens_are_faithful(Review *review);

/* Each player's reload and ammunition are exact on their own screen. */
bool own_guns_are_exact(Review *review);

/* On average a body has at most 12 bytes a tank, and 16 more. */
bool bodies_are_small(Review *review);

/* The same for the largest, with 16 bytes a tank. */
bool whole_tanks_are_small(Review *review);

/* If the players are idle, then in the last second a body has at most 2 bytes a tank, and 8 more.
 */
bool idle_tanks_are_cheap(Review *review);

/* The server sends at most 280 kbit a second in all, and 95% of shots are judged as they looked. */
bool full_server_is_light(Review *review);

#endif
