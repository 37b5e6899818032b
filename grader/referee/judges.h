/* Judges that more than one lab uses. */
#ifndef GRADER_REFEREE_JUDGES_H
#define GRADER_REFEREE_JUDGES_H

#include "grader/referee/review.h"

/* A timer that is checked once a step, on a drifting clock, may be off by this much. */
#define TIMER_SLACK_US (50 * MILLISECOND)

/* The first tick of a server that has been up for 207 days. After 2 s its ticks pass 2^30, where
 * any narrower count wraps. */
enum { OLD_SERVER_TICK = (1 << 30) - 2 * TICKS_PER_SECOND };

/* For a check that plays its match again on such a server. If that is the match that failed, it
 * replaces the finding's cause. Returns false. */
bool explain_by_uptime(Review *review);

/* Fails with the truth's first rule violation, if it found one. `cause` is a guess that replaces
 * the usual one, or NULL. */
bool no_violation(Review *review, const char *cause);

/* Every packet that lab code sends has a known type, the right size and a receiver. */
bool packets_are_well_formed(Review *review);

/* After the first second, every screen shows every other tank where it really was, no longer ago
 * than the network explains. */
bool screens_show_the_others(Review *review);

/* After 7 s, 95% of snapshots take at most 250 ms longer than the link's own delay. */
bool snapshots_do_not_queue(Review *review);

/* Fails if two structs differ. Words it as `what`, then "velocity.x as 250; it was -6". */
bool fields_match(Review *review, NodeId node, const char *what, const Field *table,
                  const void *seen, const void *real);

#endif
