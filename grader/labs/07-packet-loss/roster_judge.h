/* The judge of lab 7's Replicator. */
#ifndef GRADER_LABS_07_PACKET_LOSS_ROSTER_JUDGE_H
#define GRADER_LABS_07_PACKET_LOSS_ROSTER_JUDGE_H

#include "grader/referee/review.h"

/* The server sends each entry as it is now, and at most three times for each change on average.
 * Each client's copy never goes back to an older state, and catches up in time. */
bool rosters_keep_up(Review *review);

#endif
