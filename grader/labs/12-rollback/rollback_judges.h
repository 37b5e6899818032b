/* The judges of lab 12's worlds. */
#ifndef GRADER_LABS_12_ROLLBACK_ROLLBACK_JUDGES_H
#define GRADER_LABS_12_ROLLBACK_ROLLBACK_JUDGES_H

#include "grader/referee/review.h"

/* Every screen is its peer's confirmed world, played on with all that has come and the right guess
 * at the rest, and is within the window. Some screen must have run ahead. */
bool screens_are_the_best_guess(Review *review);

/* Confirmed worlds are lockstep's, and only a player who has left is missing from them. A peer
 * stands still only at the edge of its window, or for one stall. */
bool confirmed_worlds_agree(Review *review);

/* The same, and something must have happened: a kill, or from the lobby the start of play. */
bool changes_are_replayed(Review *review);

bool window_is_reached(Review *review);

/* The others take the leaver out at one tick, soon, and play on. It never comes back. */
bool leaver_is_outlived(Review *review);

#endif
