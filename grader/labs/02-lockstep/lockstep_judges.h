/* The judges of lab 2. */
#ifndef GRADER_LABS_02_LOCKSTEP_LOCKSTEP_JUDGES_H
#define GRADER_LABS_02_LOCKSTEP_LOCKSTEP_JUDGES_H

#include "grader/referee/review.h"

/* The game never stops for longer than the network explains, nobody is timed out, the worlds agree,
 * and it plays at 80% or more of the speed that the input delay allows, also after a blackout. */
bool lockstep_keeps_playing(Review *review);

/* The same, within the limit of traffic.h. */
bool lockstep_keeps_playing_without_flooding(Review *review);

/* Packets hold the commands that were given, and acknowledge just what has come. */
bool lockstep_packets_are_true(Review *review);

/* Each step, each other player is sent one packet, with exactly the unacknowledged commands. */
bool lockstep_sends_what_is_owed(Review *review);

bool lockstep_checksums_are_right(Review *review);

/* Every peer reports the very tick of a desync, and none reports one that did not happen. The limit
 * of traffic.h applies. */
bool lockstep_reports_the_desync(Review *review);

/* Each peer knows whom it is waiting for, and who has timed out. */
bool lockstep_names_the_missing(Review *review);

/* The same, and the game is back to speed after the last blackout or freeze. */
bool lockstep_names_the_missing_and_plays_on(Review *review);

#endif
