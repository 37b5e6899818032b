/* At stage 11 guests send to each other, so the host gives each guest a list of the others. It has
 * no socket or clock. docs/protocol.md gives the format. */
#ifndef APP_SESSION_PEER_LIST_H
#define APP_SESSION_PEER_LIST_H

#include "app/session/handshake_server.h"
#include "net/udp/cipher.h"

typedef struct {
    Endpoint endpoint; /* its port is 0 for a node that is not listed */
    Key secret;        /* only these two guests and the host have it */
} PeerListEntry;

/* All zeros lists nobody. */
typedef struct {
    PeerListEntry entries[MAX_PLAYERS]; /* by node */
} PeerList;

/* Makes the list for one guest, who is here. It has only those whom that guest may be able to reach
 * at the address that the host sees: nobody on a relay, and loopback only for loopback. */
PeerList peer_list_make(const HandshakeServer *handshake_server, NodeId guest, Micros now_us);

/* `nonce` is the one that the receiver sends in its handshake. */
void peer_list_write(const PeerList *peer_list, uint32_t nonce, Datagram *datagram);

/* Returns false, and may leave anything in `peer_list`, unless this is a list with that nonce. */
bool peer_list_read(PeerList *peer_list, const Datagram *datagram, uint32_t nonce);

#endif
