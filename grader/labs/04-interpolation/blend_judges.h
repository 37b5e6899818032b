/* The judges of lab 4's tracks. Each compares the screen with the snapshots that had come, at the
 * client's own playout moment, in one kind of situation. It fails too if that never came up. */
#ifndef GRADER_LABS_04_INTERPOLATION_BLEND_JUDGES_H
#define GRADER_LABS_04_INTERPOLATION_BLEND_JUDGES_H

#include "grader/referee/review.h"

bool blends_are_right(Review *review);
bool turns_go_the_short_way(Review *review);
bool gaps_are_bridged(Review *review);
bool late_snapshots_are_used(Review *review);
bool respawns_jump(Review *review);

/* Tanks and projectiles appear and go at the right moment. */
bool things_come_and_go(Review *review);

/* Each shot names the two snapshots that its shooter's screen was between. */
bool shots_name_their_path(Review *review);

#endif
