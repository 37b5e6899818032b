/* The judges of lab 4's clock. Later labs use them too. */
#ifndef GRADER_REFEREE_PLAYOUT_JUDGES_H
#define GRADER_REFEREE_PLAYOUT_JUDGES_H

#include "grader/referee/review.h"

/* Other tanks are drawn, and stand still in at most 1% of the frames in which they move. */
bool motion_is_smooth(Review *review);

/* Over each second, the picture is no further behind the snapshots than 3.5 intervals and the
 * jitter. */
bool buffer_is_short(Review *review);

/* The playout clock never goes back, and runs evenly, through a blackout too. */
bool playout_is_steady(Review *review);

#endif
