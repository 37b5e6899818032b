/* The judges of how a client hides an error in its prediction. Both hold every frame to the rules
 * of prediction_draw. Each fails too if the kind of error that it is about never came up. */
#ifndef GRADER_LABS_06_PREDICTION_SMOOTHING_JUDGES_H
#define GRADER_LABS_06_PREDICTION_SMOOTHING_JUDGES_H

#include "grader/referee/review.h"

bool small_errors_fade(Review *review);

/* Large errors, and respawns. */
bool large_errors_snap(Review *review);

#endif
