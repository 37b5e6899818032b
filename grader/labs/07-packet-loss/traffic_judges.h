/* The judges of how much lab 7 sends, and of when it sends a message again. */
#ifndef GRADER_LABS_07_PACKET_LOSS_TRAFFIC_JUDGES_H
#define GRADER_LABS_07_PACKET_LOSS_TRAFFIC_JUDGES_H

#include "grader/referee/review.h"

/* On average a message is sent at most three times, and never again once its last copy has been
 * reported delivered. */
bool resends_are_few(Review *review);

/* The same, and no resend that has room waits for longer than two round trips and 250 ms. */
bool resends_are_few_and_prompt(Review *review);

/* No client sends more than its batches need, or is sent more than its snapshots and messages do.
 */
bool traffic_is_light(Review *review);

#endif
