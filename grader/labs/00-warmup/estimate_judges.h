/* The judges of lab 0's estimates of the round trip and its jitter. */
#ifndef GRADER_LABS_00_WARMUP_ESTIMATE_JUDGES_H
#define GRADER_LABS_00_WARMUP_ESTIMATE_JUDGES_H

#include "grader/referee/review.h"

/* Allows for a wait of one step at each end. */
bool estimates_are_close(Review *review);

/* Allows for no such wait. */
bool estimates_are_exact(Review *review);

/* They ride out jitter, and follow a change in the delay, even one during a blackout. */
bool estimates_are_smooth_and_follow(Review *review);

/* The jitter moves a little at each sample, and ends near 0 on a network that has none. */
bool jitter_is_smooth_and_settles(Review *review);

#endif
