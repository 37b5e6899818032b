/* Peers that the referee plays at stage 1. Each is player 1, and talks to player 0. */
#ifndef GRADER_LABS_01_BROADCAST_SCRIPTED_PEERS_H
#define GRADER_LABS_01_BROADCAST_SCRIPTED_PEERS_H

#include "netcode/peer/peer.h"

/* Sends valid states in which every field takes values from its whole range. */
extern const PeerProgram scripted_peer_any_tank;

/* Sends those for three seconds. All along, it sends invalid ones that claim to be newer. */
extern const PeerProgram scripted_peer_bad_states;

/* Sends one valid state a step. Their sequence numbers leap, repeat and go back; their ticks rise.
 */
extern const PeerProgram scripted_peer_leaping_sequence;

#endif
