/* The judges of how fast lab 12's screens advance. */
#ifndef GRADER_LABS_12_ROLLBACK_PACE_JUDGES_H
#define GRADER_LABS_12_ROLLBACK_PACE_JUDGES_H

#include "grader/referee/review.h"

/* Keys show after the input delay and no more, and the game plays at 99% of full speed. If the
 * scenario has a late start, a pause, a blackout or a departure, it plays at 95% from 4 s after. */
bool rollback_plays_at_once(Review *review);

/* The same after a departure, if the match goes on for that long. */
bool speed_is_regained(Review *review);

/* From 4 s after the last of those, no peer is over 2 ticks ahead of another on average. */
bool clocks_are_level(Review *review);

#endif
