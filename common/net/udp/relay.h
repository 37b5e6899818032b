/* A relay passes datagrams between players who cannot reach each other. Each of them sends to it
 * first, which opens the way back through their router. Like a peer, it has no socket or clock. */
#ifndef NET_UDP_RELAY_H
#define NET_UDP_RELAY_H

#include "net/udp/relay_format.h"

enum {
    RELAY_MAX_ROOMS = 256,
    RELAY_ROOMS_AN_ADDRESS = 64, /* a whole class can be behind one address */
    /* Bytes a second from one member, headers included. A quarter of that can come at once. */
    RELAY_HOST_RATE = 1000 * 1000,
    RELAY_GUEST_RATE = 200 * 1000,
};

/* A member who is silent for this long is forgotten, and a room goes with its host. */
#define RELAY_IDLE_US (20 * SECOND)

typedef struct Relay Relay;

/* Returns NULL if memory runs out. */
Relay *relay_create(void);
void relay_destroy(Relay *relay);

/* Returns true if `out` is to be sent. It is never longer than `in`. */
bool relay_handle(Relay *relay, const Datagram *in, Micros now_us, Datagram *out);

typedef struct {
    int64_t rooms_made, carried, over_rate;
} RelayCounts;

RelayCounts relay_counts(const Relay *relay);

#endif
