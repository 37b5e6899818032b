/* Servers that the referee plays from stage 3 on. */
#ifndef GRADER_LABS_03_CLIENT_SERVER_SCRIPTED_SERVERS_H
#define GRADER_LABS_03_CLIENT_SERVER_SCRIPTED_SERVERS_H

#include "netcode/peer/peer.h"

/* For half a second its answers to requests are not valid. For another half they have the wrong
 * nonce, as if to an earlier attempt. Then it accepts, and from there on sends only DATA with the
 * wrong token. */
extern const PeerProgram scripted_peer_confused_server;

/* Refuses every request: some clients as a mismatch, and the rest for a reason that has no name. */
extern const PeerProgram scripted_peer_refusing_server;

#endif
