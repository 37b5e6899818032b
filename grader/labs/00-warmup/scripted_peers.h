/* A peer that the referee plays at stage 0. It is player 1, and talks to player 0. */
#ifndef GRADER_LABS_00_WARMUP_SCRIPTED_PEERS_H
#define GRADER_LABS_00_WARMUP_SCRIPTED_PEERS_H

#include "netcode/peer/peer.h"

/* Answers each PING truly. With the answer go a PING and a false PONG that are a byte too long. */
extern const PeerProgram scripted_peer_overlong_pings;

#endif
