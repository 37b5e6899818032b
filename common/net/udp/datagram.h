/* What travels over a real network, and between whom. */
#ifndef NET_UDP_DATAGRAM_H
#define NET_UDP_DATAGRAM_H

#include "wire/packet.h"

/* An IPv4 address and a UDP port, as plain numbers: 127.0.0.1 is 0x7f000001. */
typedef struct {
    uint32_t host;
    uint16_t port;
} Endpoint;

static inline bool host_is_loopback(uint32_t host) {
    return host >> 24 == 127;
}

static inline bool endpoint_equal(Endpoint a, Endpoint b) {
    return a.host == b.host && a.port == b.port;
}

/* A packet, and room for a host's envelope, encryption, and a relay's envelope. */
enum { DATAGRAM_MAX_BYTES = PACKET_MAX_BYTES + 2 + 25 + 10 };

typedef struct {
    Endpoint other; /* the sender of one that came in, or the receiver of one going out */
    size_t size;
    uint8_t bytes[DATAGRAM_MAX_BYTES];
} Datagram;

#endif
