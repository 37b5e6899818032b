/* Judges that the server stays the authority in lab 11, whatever the players tell each other. */
#ifndef GRADER_LABS_11_MESH_TRUST_JUDGES_H
#define GRADER_LABS_11_MESH_TRUST_JUDGES_H

#include "grader/referee/review.h"

/* All but the other tanks' poses is as the server said. A pick-up must have been taken. */
bool only_the_server_decides(Review *review);

bool direct_shots_agree(Review *review);

/* The scripted peer is not drawn directly while it is doubted, and is before and after. */
bool liar_is_doubted(Review *review);

#endif
