/* A server that the referee plays from stage 3 on. */
#ifndef GRADER_CHECKS_PUPPET_SERVER_H
#define GRADER_CHECKS_PUPPET_SERVER_H

#include "netcode/peer.h"

/* For a second it answers requests with the wrong nonce, as if to an earlier attempt. Then it
 * accepts them, and from there on sends only DATA with the wrong token. */
extern const PeerProgram puppet_confused_server;

#endif
