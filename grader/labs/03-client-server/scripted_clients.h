/* Clients that the referee plays from stage 3 on. */
#ifndef GRADER_LABS_03_CLIENT_SERVER_SCRIPTED_CLIENTS_H
#define GRADER_LABS_03_CLIENT_SERVER_SCRIPTED_CLIENTS_H

#include "netcode/peer/peer.h"

/* Asks to join with the wrong version, and then with the wrong stage, in turn. */
extern const PeerProgram scripted_peer_outdated;

/* Asks to join once, and never sends the token back, like a request with a forged address. */
extern const PeerProgram scripted_peer_half_open;

/* The same, but it repeats its request two seconds later. */
extern const PeerProgram scripted_peer_half_open_twice;

/* Joins. After a second it sends only packets with the wrong token or size, goodbyes among them,
 * and one late copy of its request. */
extern const PeerProgram scripted_peer_forger;

/* Sends its commands well before their ticks, several to a packet, as a predicting client will. */
extern const PeerProgram scripted_peer_early;

/* Sends its commands late. After each shot it sends only copies of that, for a few steps. */
extern const PeerProgram scripted_peer_repetitive;

/* Sends ten packets a step, and at times makes two commands a tick. */
extern const PeerProgram scripted_peer_flooder;

/* Among its early commands are illegal ones, batches of the wrong size, and ticks far in the
 * future. */
extern const PeerProgram scripted_peer_liar;

/* Sends its commands ever earlier, until they are beyond the horizon. */
extern const PeerProgram scripted_peer_far_ahead;

/* Sends each of its early commands in one batch with an illegal one. After 2 s each batch is full.
 */
extern const PeerProgram scripted_peer_half_legal;

#endif
