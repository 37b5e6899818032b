/* The judges of when commands reach the server. They count the commands that were given while their
 * screen had settled, each when its first copy came. */
#ifndef GRADER_REFEREE_TIMING_JUDGES_H
#define GRADER_REFEREE_TIMING_JUDGES_H

#include "grader/referee/review.h"

/* At least 99% come in time for their tick. */
bool commands_are_on_time(Review *review);

/* On average they are at most 3 ticks and the jitter early, and MAX_EXTRA_LEAD more on a link that
 * loses them. */
bool lead_is_short(Review *review);

/* No batch leaves without the commands that were made in that step, or with a shot whose view time
 * has been changed. */
bool batches_are_fresh(Review *review);

/* The input clock runs evenly. */
bool input_clock_is_steady(Review *review);

/* The server applies every tap of the trigger. */
bool no_shot_is_lost(Review *review);

#endif
