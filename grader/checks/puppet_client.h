/* Clients that the referee plays from stage 3 on. */
#ifndef GRADER_CHECKS_PUPPET_CLIENT_H
#define GRADER_CHECKS_PUPPET_CLIENT_H

#include "netcode/peer.h"

/* Asks to join with the wrong version, and then with the wrong stage, in turn. */
extern const PeerProgram puppet_outdated;

/* Asks to join once, and never sends the token back, like a request with a forged address. */
extern const PeerProgram puppet_half_open;

/* The same, but it repeats its request two seconds later. */
extern const PeerProgram puppet_half_open_twice;

/* Joins. After a second it sends only packets with the wrong token or size, goodbyes among them,
 * and one late copy of its request. */
extern const PeerProgram puppet_forger;

/* Sends its commands well before their ticks, several to a packet, as a predicting client will. */
extern const PeerProgram puppet_early;

/* Sends ten packets a step, and at times makes two commands a tick. */
extern const PeerProgram puppet_flooder;

/* Among its early commands are illegal ones, batches of the wrong size, and ticks far in the
 * future. */
extern const PeerProgram puppet_liar;

/* Sends its commands ever earlier, until they are beyond the horizon. */
extern const PeerProgram puppet_far_ahead;

/* Sends each of its early commands in one batch with an illegal one. After 2 s each batch is full.
 */
extern const PeerProgram puppet_half_legal;

#endif
