/* A peer from stage 3 on: a client, a server, or a host, which is both. */
#ifndef NETCODE_PEER_CLIENT_SERVER_H
#define NETCODE_PEER_CLIENT_SERVER_H

#include "netcode/peer/features.h"

/* These three make a PeerProgram. */
void *peer_create(const PeerConfig *config, NetcodeFeatures features, Micros now_us);
void peer_step(void *state, const PeerInput *input, PeerOutput *output);
void peer_destroy(void *state);

#endif
