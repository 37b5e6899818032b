/* At stage 11 guests send to each other, so the hub gives each guest a list of the others. It has
 * no socket or clock. docs/protocol.md gives the format. */
#ifndef SIM_LIVE_DIRECTORY_H
#define SIM_LIVE_DIRECTORY_H

#include "net/real/cipher.h"
#include "sim/live/door.h"

typedef struct {
    Endpoint endpoint; /* its port is 0 for a node that is not listed */
    Key secret;        /* only these two guests and the hub have it */
} DirectoryEntry;

/* All zeros lists nobody. */
typedef struct {
    DirectoryEntry entries[MAX_PLAYERS]; /* by node */
} Directory;

/* Makes the list for one guest, who is here. It has only those whom that guest may be able to reach
 * at the address that the hub sees: nobody on a relay, and loopback only for loopback. */
Directory directory_make(const Door *door, NodeId guest, Micros now_us);

/* `nonce` is the one that the receiver knocks with. */
void directory_write(const Directory *directory, uint32_t nonce, Datagram *datagram);

/* Returns false, and may leave anything in `directory`, unless this is a list with that nonce. */
bool directory_read(Directory *directory, const Datagram *datagram, uint32_t nonce);

#endif
