/* A peer that the referee plays at stage 2. It is player 1, and talks to player 0. */
#ifndef GRADER_LABS_02_LOCKSTEP_SCRIPTED_PEERS_H
#define GRADER_LABS_02_LOCKSTEP_SCRIPTED_PEERS_H

#include "netcode/peer/peer.h"

/* For two seconds, sends INPUTS packets that no honest peer could send. Then it falls silent. */
extern const PeerProgram scripted_peer_impossible_inputs;

#endif
