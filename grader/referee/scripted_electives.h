/* The peers that the referee plays for labs 9 to 11. */
#ifndef GRADER_REFEREE_SCRIPTED_ELECTIVES_H
#define GRADER_REFEREE_SCRIPTED_ELECTIVES_H

#include "netcode/peer/peer.h"

/* A server that accepts anyone, and then sends packed bodies of noise. */
extern const PeerProgram scripted_peer_noisy_server;

/* A client that asks for the world, and sends acks for what it never had. */
extern const PeerProgram scripted_peer_false_acks;

/* A client that stands still, and tells node 0 so. From 4 s to 6 s it says that it is 6 tiles away.
 * All along it says so too in MOTION packets that are not valid. */
extern const PeerProgram scripted_peer_teleporter;

#endif
