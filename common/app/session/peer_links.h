/* A guest's direct links to the other guests, at stage 11. It has no socket or clock.
 *
 * The addresses come from the host, which may lie. So an address is first sent a challenge: a
 * random number that the host does not see. It gets packets only for as long as it keeps returning
 * those. Everything is encrypted with the pair's secret, so only guests that the host has let in
 * are heard. docs/protocol.md gives the format. */
#ifndef APP_SESSION_PEER_LINKS_H
#define APP_SESSION_PEER_LINKS_H

#include "app/session/peer_list.h"

/* A link is challenged this often, and is closed this long after its last response. */
#define CHALLENGE_INTERVAL_US (500 * MILLISECOND)
#define LINK_TIMEOUT_US (5 * SECOND)

/* After this many challenges with no response, a link gets only one in each SLOW_CHALLENGE_US, even
 * if the host changes its address. */
enum { CHALLENGE_BURST = 10 };
#define SLOW_CHALLENGE_US (5 * SECOND)

/* From one guest: packets a second, and packets at once. An honest one sends at most 64 a second.
 */
enum { DIRECT_RATE = 120, DIRECT_BURST = 12 };

typedef struct {
    bool is_listed;
    PeerListEntry entry;
    Cipher cipher;
    uint64_t challenge; /* it is repeated until it is answered */
    Micros next_challenge_us;
    Micros open_until_us;
    TokenBucket challenges, packets;
} PeerLink;

/* Set the first two members, and leave the rest as zeros. */
typedef struct {
    NodeId self;
    bool host_is_loopback; /* otherwise the host has no reason to list a loopback address */
    PeerLink links[MAX_PLAYERS];
} PeerLinks;

void peer_links_update(PeerLinks *links, const PeerList *peer_list);

/* If a challenge to `node` is due, makes it and returns true. */
bool peer_links_challenge(PeerLinks *links, NodeId node, Micros now_us, Datagram *challenge);

/* Addresses and encrypts a packet. Returns false if the link is not open, and it must not be sent.
 */
bool peer_links_protect(PeerLinks *links, NodeId to, Micros now_us, Datagram *datagram);

typedef enum {
    PEER_INPUT_DROPPED,
    PEER_INPUT_ANSWERED, /* the datagram is now a response, to be sent as it is */
    PEER_INPUT_MOTION,   /* the datagram is now a plain MOTION, from `from` */
} PeerInputKind;

PeerInputKind peer_links_receive(PeerLinks *links, Datagram *datagram, Micros now_us, NodeId *from);

#endif
