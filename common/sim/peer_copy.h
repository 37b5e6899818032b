/* Passes a step's input or output within one process, without making bytes.
 *
 * Each function leaves `to` exactly as writing `from` with sim/peer_codec.h and reading it into
 * `to` would: it narrows the same values, and leaves the same unused members alone. So faulty lab
 * code plays the same match here as it does over a pipe. Each returns false if the writer would
 * have failed, which is when a count or an index is beyond its array. */
#ifndef SIM_PEER_COPY_H
#define SIM_PEER_COPY_H

#include "netcode/peer/peer.h"

bool peer_copy_input(PeerInput *to, const PeerInput *from);
bool peer_copy_output(PeerOutput *to, const PeerOutput *from);

#endif
