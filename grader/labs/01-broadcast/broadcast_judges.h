/* The judges of lab 1. */
#ifndef GRADER_LABS_01_BROADCAST_BROADCAST_JUDGES_H
#define GRADER_LABS_01_BROADCAST_BROADCAST_JUDGES_H

#include "grader/referee/review.h"

/* In any match that these judge. */
enum { MOST_PLAYERS = 6 };

/* Every other player is sent one true STATE a tick. */
bool each_peer_gets_each_state(Review *review);

/* Each screen shows the newest valid state that it has been given, until that times out. */
bool screens_show_the_newest(Review *review);

/* In a match of two, from 3.5 s on, each is drawn exactly where it stands. */
bool parked_tanks_are_seen_parked(Review *review);

#endif
