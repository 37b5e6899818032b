/* The judges of what a client predicts. */
#ifndef GRADER_REFEREE_PREDICTION_JUDGES_H
#define GRADER_REFEREE_PREDICTION_JUDGES_H

#include "grader/referee/review.h"

/* On every screen, a key shows within a tick and a frame. */
bool keys_answer_at_once(Review *review);

/* The player's tank is drawn within a tile of where its commands lead. */
bool own_tank_follows_the_keys(Review *review);

/* Each prediction is the newest snapshot, played on with the commands since. */
bool replays_are_right(Review *review);

/* Once it has settled, no prediction differs from what the server then does. */
bool nothing_is_corrected(Review *review);

/* No prediction is wrong in the last two seconds. If there is another tank, some were before. */
bool corrections_come_to_an_end(Review *review);

/* The player's own projectiles are those of the snapshot and those predicted since, each once. */
bool shots_appear_once(Review *review);

#endif
