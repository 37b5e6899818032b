/* The judges of lab 11's screens. A tank is drawn *directly* if its moment is after the playout
 * clock's. */
#ifndef GRADER_LABS_11_MESH_MESH_JUDGES_H
#define GRADER_LABS_11_MESH_MESH_JUDGES_H

#include "grader/referee/review.h"

/* Wherever MOTION has been coming for 3 s, the tank is as fresh as that path allows, and moves. */
bool motion_takes_the_short_way(Review *review);

/* A tank that is drawn directly is within half a tile of the last MOTION before its moment. */
bool fresh_tanks_are_in_place(Review *review);

/* A tank that is drawn directly is the blend of its player's MOTION. Its moment keeps to mesh.h,
 * and every tank is there and no older than the server's picture of it. Some tank must be drawn
 * directly. */
bool tanks_follow_the_mesh_rules(Review *review);

/* The same, and no moment runs over half as fast again as the screen's clock. A tank that jumps
 * does so at the start of every match, so only the checks that are about that use this one. */
bool tanks_follow_the_rules_and_never_jump(Review *review);

/* All but the other tanks' poses is as the server said. A pick-up must have been taken. */
bool only_the_server_decides(Review *review);

bool direct_shots_agree(Review *review);

/* The scripted peer is not drawn directly while it is doubted, and is before and after. */
bool liar_is_doubted(Review *review);

#endif
