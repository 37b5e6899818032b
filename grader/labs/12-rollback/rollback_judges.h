/* The judges of lab 12. */
#ifndef GRADER_LABS_12_ROLLBACK_ROLLBACK_JUDGES_H
#define GRADER_LABS_12_ROLLBACK_ROLLBACK_JUDGES_H

#include "grader/referee/review.h"

/* Keys show after the input delay and no more, and the game plays at 99% of full speed. */
bool rollback_plays_at_once(Review *review);

/* Every screen is its peer's confirmed world, played on with all that has come and the right guess
 * at the rest. Some screen must have run ahead. */
bool screens_are_the_best_guess(Review *review);

/* Confirmed worlds are lockstep's, only a player who has left is missing from them, and no screen
 * is beyond the window. A peer stands still only at its edge, or for one stall. */
bool confirmed_worlds_agree(Review *review);

/* These need an event too: a kill, or a screen at the window's edge. */
bool respawns_are_replayed(Review *review);
bool window_is_reached(Review *review);

bool cosmetic_events_play_once(Review *review);
bool clocks_are_level(Review *review);

/* The others take the leaver out at one tick, soon, and play on. */
bool leaver_is_outlived(Review *review);

#endif
