/* For the lecture on cheating: a client that says whom it hit, and a server that takes its word.
 *
 * The claim rides in a shot's Sight, as a path that starts at the victim's number. To a server
 * that checks, it is only a sight from long ago. */
#ifndef NETCODE_GLUE_CLAIMS_H
#define NETCODE_GLUE_CLAIMS_H

#include "game/view.h"
#include "netcode/formats.h"

/* Claims the nearest enemy, wherever the gun points and whatever stands between. */
Sight claims_forge(const View *view);

PlayerId claims_believe(const World *world, const StampedCommand *shot);

#endif
