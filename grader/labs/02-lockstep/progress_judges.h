/* Whether a lockstep game keeps playing, and whom it waits for. */
#ifndef GRADER_LABS_02_LOCKSTEP_PROGRESS_JUDGES_H
#define GRADER_LABS_02_LOCKSTEP_PROGRESS_JUDGES_H

#include "grader/referee/review.h"

/* The peer that has played the fewest ticks. */
NodeId furthest_behind(const Review *review);

/* The game never stops for longer than the network explains, nobody is timed out, the worlds agree,
 * and it plays at 80% or more of the speed that the input delay allows, also after a blackout. */
bool lockstep_keeps_playing(Review *review);

/* The same, within the limit of traffic.h. */
bool lockstep_keeps_playing_without_flooding(Review *review);

/* Each peer knows whom it is waiting for, and who has timed out. */
bool lockstep_names_the_missing(Review *review);

/* The same, and the game is back to speed after the last blackout or freeze. */
bool lockstep_names_the_missing_and_plays_on(Review *review);

#endif
