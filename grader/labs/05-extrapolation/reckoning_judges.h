/* The judges of tanks that are drawn through a gap in the snapshots. Each holds the screen to one
 * rule of reckoner_draw, and fails too if that rule was never put to the test. */
#ifndef GRADER_LABS_05_EXTRAPOLATION_RECKONING_JUDGES_H
#define GRADER_LABS_05_EXTRAPOLATION_RECKONING_JUDGES_H

#include "grader/referee/review.h"

bool tanks_carry_on(Review *review);
bool guesses_are_capped(Review *review);
bool tanks_stay_out_of_walls(Review *review);
bool snapshots_are_trusted(Review *review);

/* A wrong guess is corrected bit by bit, and in time. After that, snapshots are trusted again. */
bool tanks_return_gently(Review *review);

#endif
