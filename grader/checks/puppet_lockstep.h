/* A peer that the referee plays at stage 2. It is player 1, and talks to player 0. */
#ifndef GRADER_CHECKS_PUPPET_LOCKSTEP_H
#define GRADER_CHECKS_PUPPET_LOCKSTEP_H

#include "netcode/peer.h"

/* For two seconds, sends INPUTS packets that no honest peer could send. Then it falls silent. */
extern const PeerProgram puppet_impossible_inputs;

#endif
