/* Peers that the referee plays at stage 1. Each is player 1, and talks to player 0. */
#ifndef GRADER_CHECKS_PUPPET_BROADCAST_H
#define GRADER_CHECKS_PUPPET_BROADCAST_H

#include "netcode/peer.h"

/* Sends valid states in which every field takes values from its whole range. */
extern const PeerProgram puppet_any_tank;

/* Sends those for three seconds. All along, it sends invalid ones that claim to be newer. */
extern const PeerProgram puppet_bad_states;

/* Sends one valid state a step. Their sequence numbers leap, repeat and go back; their ticks rise.
 */
extern const PeerProgram puppet_leaping_sequence;

#endif
