/* Whether a screen has all that its snapshots say, apart from where things are. */
#ifndef GRADER_REFEREE_STATE_JUDGE_H
#define GRADER_REFEREE_STATE_JUDGE_H

#include "grader/referee/received.h"

/* Fails unless a screen has the match, crates and pick-ups of its newest snapshot, and the other
 * tanks of the one that is being drawn, with their health, counts and team. Poses are not looked
 * at. */
bool received_state_is_shown(Review *review, NodeId node, const Received *received);

#endif
