/* What the puppets of more than one lab do. */
#ifndef GRADER_CHECKS_PUPPET_H
#define GRADER_CHECKS_PUPPET_H

#include "sim/dissect.h"

/* Sends a packet with one byte left over after its last field. */
void puppet_send_overlong(Outbox *outbox, Address to, Dissected *packet);

#endif
