/* The judge of what lab 7's reliable messages bring to each screen. */
#ifndef GRADER_LABS_07_PACKET_LOSS_MESSAGE_JUDGES_H
#define GRADER_LABS_07_PACKET_LOSS_MESSAGE_JUDGES_H

#include "grader/referee/review.h"

/* Each player is told of every kill, pick-up and line of chat, once, in the order that they
 * happened. A line may be dropped only if it was said while the window was full. */
bool events_arrive_once_in_order(Review *review);

#endif
