/* A peer from stage 3 on: a client, a server, or a host, which is both. */
#ifndef NETCODE_GLUE_MACHINE_H
#define NETCODE_GLUE_MACHINE_H

#include "netcode/glue/techniques.h"

/* These three make a PeerProgram. */
void *machine_create(const PeerConfig *config, Techniques techniques, Micros now_us);
void machine_step(void *machine, const PeerInput *input, PeerOutput *output);
void machine_destroy(void *machine);

#endif
