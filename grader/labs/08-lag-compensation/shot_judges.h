/* The judges of lab 8. They hold each railgun verdict, one by one, to the rules of compensation.h.
 */
#ifndef GRADER_LABS_08_LAG_COMPENSATION_SHOT_JUDGES_H
#define GRADER_LABS_08_LAG_COMPENSATION_SHOT_JUDGES_H

#include "grader/referee/review.h"

/* Lets off any beam within a quarter of a tile of a hull's edge. */
bool clear_shots_are_right(Review *review);

/* The rest let off only 3 units, for rounding. */
bool every_shot_is_right(Review *review);

/* These also need a shot that would have hit a new life, or one whose claim had to be clamped. */
bool wrecks_take_no_hits(Review *review);
bool bad_claims_are_clamped(Review *review);

#endif
