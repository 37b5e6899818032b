/* The judge of lab 12's cosmetic events. */
#ifndef GRADER_LABS_12_ROLLBACK_COSMETIC_JUDGE_H
#define GRADER_LABS_12_ROLLBACK_COSMETIC_JUDGE_H

#include "grader/referee/review.h"

/* None plays twice, and each true one has played by the time its tick is confirmed. */
bool cosmetic_events_play_once(Review *review);

#endif
