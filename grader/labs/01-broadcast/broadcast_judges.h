/* The judges of what lab 1's screens show. */
#ifndef GRADER_LABS_01_BROADCAST_BROADCAST_JUDGES_H
#define GRADER_LABS_01_BROADCAST_BROADCAST_JUDGES_H

#include "grader/referee/review.h"

/* In any match that these judge. */
enum { MOST_PLAYERS = 6 };

/* Each screen shows the newest valid state that it has been given, until that times out. States are
 * told apart by their ticks, so a field that is read wrongly does not fail this. */
bool screens_show_the_newest(Review *review);

/* The same, and every field of the tank is as it was sent. */
bool screens_show_every_field(Review *review);

/* The same as the first, and nobody sends more than one packet a tick to each other player. */
bool screens_show_the_newest_without_flooding(Review *review);

/* In a match of two, from 0.5 s after its blackout, each is drawn where it stands. Nobody floods.
 */
bool parked_tanks_are_seen_parked(Review *review);

#endif
