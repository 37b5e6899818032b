/* At stage 11 guests send to each other, so the hub tells each where the others are. It has no
 * socket or clock. docs/playing.md describes the exchange. */
#ifndef SIM_LIVE_DIRECTORY_H
#define SIM_LIVE_DIRECTORY_H

#include "sim/live/door.h"

typedef struct {
    Endpoint endpoint; /* its port is 0 for a node that is not listed */
    Allowance packets;
} DirectoryEntry;

/* All zeros lists nobody. */
typedef struct {
    DirectoryEntry entries[MAX_PLAYERS]; /* by node */
} Directory;

/* Makes the list for one guest, who is here. It leaves out those whom that guest cannot reach at
 * the address that the hub sees: on a relay, or on the hub's own loopback. */
void directory_write(const Door *door, NodeId guest, Micros now_us, Datagram *datagram);

/* If `datagram` is a list for the guest who knocked with `nonce`, takes it and returns true. */
bool directory_read(Directory *directory, const Datagram *datagram, uint32_t nonce);

/* The node that has just sent this MOTION. NO_NODE is a stranger, any other packet, or a flood. */
NodeId directory_pass(Directory *directory, const Datagram *datagram, Micros now_us);

#endif
