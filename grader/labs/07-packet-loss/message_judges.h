/* The judges of lab 7's reliable messages, and of what all of lab 7 costs. */
#ifndef GRADER_LABS_07_PACKET_LOSS_MESSAGE_JUDGES_H
#define GRADER_LABS_07_PACKET_LOSS_MESSAGE_JUDGES_H

#include "grader/referee/review.h"

/* Each player is told of every kill, pick-up and line of chat, once, in the order that they
 * happened. */
bool events_arrive_once_in_order(Review *review);

/* On average a message is sent at most three times. */
bool resends_are_few(Review *review);

/* No resend waits for longer than two round trips and 250 ms. */
bool resends_are_prompt(Review *review);

/* No client sends more than its batches need, or is sent more than its snapshots and messages do.
 */
bool traffic_is_light(Review *review);

#endif
