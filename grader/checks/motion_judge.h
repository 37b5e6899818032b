/* The judge of lab 11's packets. */
#ifndef GRADER_CHECKS_MOTION_JUDGE_H
#define GRADER_CHECKS_MOTION_JUDGE_H

#include "grader/checks/review.h"

/* Each MOTION holds its sender's prediction, and goes to just the players who are in the game. */
bool motion_goes_to_everyone(Review *review);

#endif
