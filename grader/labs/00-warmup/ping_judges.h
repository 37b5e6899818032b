/* The judges of lab 0's packets. */
#ifndef GRADER_LABS_00_WARMUP_PING_JUDGES_H
#define GRADER_LABS_00_WARMUP_PING_JUDGES_H

#include "grader/referee/review.h"

#define PING_INTERVAL_US (100 * MILLISECOND)

/* A PING leaves in each interval, and each that comes gets one PONG. */
bool pings_follow_the_protocol(Review *review);

/* PINGs leave neither too soon nor too late, even after a pause or a loss, and no PING gets more
 * than one PONG. */
bool pings_keep_their_rate(Review *review);

#endif
