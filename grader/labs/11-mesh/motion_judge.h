/* The judge of lab 11's packets. */
#ifndef GRADER_LABS_11_MESH_MOTION_JUDGE_H
#define GRADER_LABS_11_MESH_MOTION_JUDGE_H

#include "grader/referee/review.h"

/* Each MOTION holds its sender's prediction, and goes to just the players who are in the game. */
bool motion_goes_to_everyone(Review *review);

/* The same, whatever the packets hold. Sending copies must not buy a way through loss. */
bool motion_is_sent_once(Review *review);

#endif
