/* The judges of the world that a server plays, and that its clients show. */
#ifndef GRADER_LABS_03_CLIENT_SERVER_WORLD_JUDGES_H
#define GRADER_LABS_03_CLIENT_SERVER_WORLD_JUDGES_H

#include "grader/referee/review.h"

/* Players see their own commands take effect, about a round trip later. */
bool commands_take_effect(Review *review);

/* Each snapshot holds the true world, and each batch the commands that were given. The traffic
 * limit holds. */
bool payloads_are_true(Review *review);

/* Whatever a thin client shows is the whole of the true world at one tick. */
bool screens_show_whole_worlds(Review *review);

/* That tick is the newest that has come. */
bool no_snapshot_is_refused(Review *review);

/* The tanks in the world are those of the players who have joined. */
bool tanks_follow_the_seats(Review *review);

/* Each railgun's verdict is what the beam hits, and every screen gets to show a victory. */
bool match_is_fairly_won(Review *review);

#endif
