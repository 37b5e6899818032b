/* Before lab code sees a packet from another machine, that machine does a handshake with the host.
 * The host is the machine that is joined. docs/protocol.md gives the format. */
#ifndef APP_SESSION_HANDSHAKE_H
#define APP_SESSION_HANDSHAKE_H

#include "net/udp/datagram.h"
#include "sim/frame.h"

/* The first byte. With no server a packet travels as FORWARD, the other player's number, and the
 * packet. With one it travels as it is. */
enum {
    LIVE_HANDSHAKE = 0xF0,
    LIVE_ANSWER = 0xF1,
    LIVE_FORWARD = 0xF2,
    LIVE_LEAVE = 0xF4, /* 0xF3 is reserved; 0xF5 to 0xF7 are in key_exchange.h and cipher.h */
    LIVE_PEER_LIST = 0xF8,
    LIVE_CHALLENGE = 0xF9,
    LIVE_RESPONSE = 0xFA,
};

/* A guest with a lower revision knows nothing of join codes or of LIVE_PEER_LIST. */
enum { HANDSHAKE_REVISION = 2 };

enum { ANY_STAGE = 0xFF };

/* With no server, the host carries a packet between every two players, each tick. */
enum { MAX_FORWARDED_PLAYERS = 8 };

enum {
    HANDSHAKE_CHALLENGE,
    HANDSHAKE_ACCEPTED,
    HANDSHAKE_OTHER_VERSION,
    HANDSHAKE_OTHER_STAGE,
    HANDSHAKE_FULL,
    HANDSHAKE_NEEDS_CODE,
    HANDSHAKE_HOST_LEFT, /* this one is sent unasked */
};

/* A request, an answer or a leave. All are the same size, so a host cannot amplify an attack. */
typedef struct {
    uint8_t kind, version;
    union {
        uint8_t revision; /* of a request or a leave */
        uint8_t verdict;  /* of an answer */
    };
    uint32_t nonce;
    uint64_t cookie;
    NodeId node; /* the one that the guest is to be */
    bool hosted;
    MatchConfig match; /* a request has only the stage that it wants */
} HandshakePacket;

void handshake_packet_write(const HandshakePacket *handshake, Datagram *datagram);
bool handshake_packet_read(const Datagram *datagram, HandshakePacket *handshake);

/* The match that a welcome describes. Returns false if it is not one that lab code can be given. */
bool handshake_match(const HandshakePacket *welcome, RunInfo *info);

/* The node that the others join. At a stage with no server, a host with no player runs no peer. */
static inline NodeId host_node(const RunInfo *info) {
    return info->hosted ? 0 : SERVER_NODE;
}

/* The nodes that a host lets in. From stage 3 it is lab code that says when the seats are taken. */
NodeSet host_guests(const RunInfo *info);

#endif
