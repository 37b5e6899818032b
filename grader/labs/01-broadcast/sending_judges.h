/* The judges of what lab 1 sends. */
#ifndef GRADER_LABS_01_BROADCAST_SENDING_JUDGES_H
#define GRADER_LABS_01_BROADCAST_SENDING_JUDGES_H

#include "grader/referee/review.h"

/* Every other player is sent one true STATE a tick. */
bool each_peer_gets_each_state(Review *review);

/* The same, but looks only at the tick and the sequence number of each. */
bool each_peer_gets_each_number(Review *review);

/* For another judge to call in each frame: nobody sent more than one packet a tick for each other
 * player. */
bool step_is_within_traffic_limit(Review *review);

#endif
