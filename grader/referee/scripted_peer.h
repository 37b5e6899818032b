/* What the scripted peers of more than one lab do. */
#ifndef GRADER_REFEREE_SCRIPTED_PEER_H
#define GRADER_REFEREE_SCRIPTED_PEER_H

#include "sim/dissect.h"

/* Sends a packet with one byte left over after its last field. */
void scripted_peer_send_overlong(Outbox *outbox, Address to, Dissected *packet);

#endif
