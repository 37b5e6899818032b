/* A client that lies about what it saw. */
#ifndef GRADER_LABS_08_LAG_COMPENSATION_SCRIPTED_SNIPER_H
#define GRADER_LABS_08_LAG_COMPENSATION_SCRIPTED_SNIPER_H

#include "netcode/peer/peer.h"

/* Stands still, and fires its railgun where an enemy was long ago, or never. Its view times claim
 * the distant past, the future, paths that are too long, and ticks that do not exist. */
extern const PeerProgram scripted_peer_false_view_times;

#endif
