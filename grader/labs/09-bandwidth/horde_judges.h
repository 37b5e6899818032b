/* The judges of lab 9's second module. sim/measure/creatures.h does the looking. */
#ifndef GRADER_LABS_09_BANDWIDTH_HORDE_JUDGES_H
#define GRADER_LABS_09_BANDWIDTH_HORDE_JUDGES_H

#include "grader/referee/review.h"

/* No client is sent more than its budget. */
bool budget_is_kept(Review *review);

/* 95% of creatures are in place, and none is wrong for over 2 s, or up to 6 s if lab 7 is slow to
 * report a loss. */
bool horde_is_in_place(Review *review);

/* For a link that cannot carry every change: 50% are in place, and none is wrong for over 6 s. */
bool no_creature_starves(Review *review);

/* 98% of long actions are at the right frame, and no corpse dies again. Some must come back into
 * view. */
bool animation_keeps_time(Review *review);

/* With room to spare, a client is still sent at most 80 kbit a second. */
bool only_changes_are_sent(Review *review);

/* 95% are in place in the last 2 s. */
bool horde_recovers(Review *review);

#endif
