/* Judges whether a direct path makes the other players' tanks fresher, as lab 11 intends. */
#ifndef GRADER_LABS_11_MESH_FRESHNESS_JUDGES_H
#define GRADER_LABS_11_MESH_FRESHNESS_JUDGES_H

#include "grader/referee/review.h"

/* Wherever MOTION has been coming for 3 s, the tank is as fresh as that path allows, and moves. */
bool motion_takes_the_short_way(Review *review);

/* A tank that is drawn directly is within half a tile of the last MOTION before its moment. */
bool fresh_tanks_are_in_place(Review *review);

#endif
