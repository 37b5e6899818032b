/* Judges each frame against the rules in mesh.h for drawing another player's tank. */
#ifndef GRADER_LABS_11_MESH_DRAWING_JUDGES_H
#define GRADER_LABS_11_MESH_DRAWING_JUDGES_H

#include "grader/referee/review.h"

/* A tank that is drawn directly is the blend of its player's MOTION. Its moment keeps to mesh.h,
 * and every tank is there and no older than the server's picture of it. Some tank must be drawn
 * directly. */
bool tanks_follow_the_mesh_rules(Review *review);

/* The same, and no moment runs over half as fast again as the screen's clock. A tank that jumps
 * does so at the start of every match, so only the checks that are about that use this one. */
bool tanks_follow_the_rules_and_never_jump(Review *review);

#endif
