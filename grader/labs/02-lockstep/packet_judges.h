/* Whether the packets of a lockstep peer hold the right commands, acks and checksums. */
#ifndef GRADER_LABS_02_LOCKSTEP_PACKET_JUDGES_H
#define GRADER_LABS_02_LOCKSTEP_PACKET_JUDGES_H

#include "grader/referee/review.h"

/* Packets hold the commands that were given, and acknowledge just what has come. */
bool lockstep_packets_are_true(Review *review);

/* Each step, each other player is sent one packet, with exactly the unacknowledged commands. */
bool lockstep_sends_what_is_owed(Review *review);

bool lockstep_checksums_are_right(Review *review);

#endif
