/* Lab 0: how long a packet takes to get to one other peer and back.
 *
 * Each step, the glue calls ping_receive for each packet from that peer, and then ping_send.
 * Every time here is on this peer's own clock. The other peer's clock shows a different time, and
 * runs at a slightly different speed. */
#ifndef NETCODE_PING_H
#define NETCODE_PING_H

#include "netcode/protocol.h"
#include "wire/packet.h"

typedef struct Ping Ping;

typedef struct {
    bool known;           /* false until the first pong has come */
    Micros round_trip_us; /* smoothed, and without the time for which the other peer held a ping */
    Micros jitter_us;     /* how far one round trip typically is from that, smoothed too */
} PingEstimate;

/* Returns NULL if memory runs out. */
Ping *ping_create(Address other, Micros interval_us);
void ping_destroy(Ping *ping);

/* Sends a PING on the first call, and from then on one every `interval_us`, or up to a step more.
 * It does so whether or not PONGs come back. */
void ping_send(Ping *ping, Micros now_us, Outbox *outbox);

/* Answers a PING with a PONG, or learns from a PONG.
 * Ignores a packet of any other type, and one that has the wrong size. It may also ignore a PONG
 * whose times cannot be true; no check sends one. */
void ping_receive(Ping *ping, const Packet *packet, Micros now_us, Outbox *outbox);

/* The estimate follows a lasting change in the round trip, up or down: after 50 samples it has gone
 * at least half of the way. A round trip can be anything from 0 to TIMEOUT_US. */
PingEstimate ping_estimate(const Ping *ping);

#endif
