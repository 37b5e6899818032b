/* A peer that the referee plays at stage 0. It is player 1, and talks to player 0. */
#ifndef GRADER_CHECKS_PUPPET_PING_H
#define GRADER_CHECKS_PUPPET_PING_H

#include "netcode/peer.h"

/* Answers each PING truly. With the answer go a PING and a false PONG that are a byte too long. */
extern const PeerProgram puppet_overlong_pings;

#endif
