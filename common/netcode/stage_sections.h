/* Gives a peer's input and output the sections of its stage. */
#ifndef NETCODE_STAGE_SECTIONS_H
#define NETCODE_STAGE_SECTIONS_H

#include "netcode/peer/peer.h"

/* Returns false if memory runs out. The sections must be closed either way. */
bool stage_sections_open(uint8_t stage, PeerInput *input, PeerOutput *output);
void stage_sections_close(PeerInput *input, PeerOutput *output);

#endif
