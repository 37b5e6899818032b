/* One direction of the path between two nodes: what it does to each packet. */
#ifndef NET_SIMULATED_LINK_H
#define NET_SIMULATED_LINK_H

#include "net/simulated/link_spec.h"

enum { LINK_TYPES = 16 };

typedef struct {
    const LinkSpec *spec;
    Random random; /* for what is decided packet by packet */
    bool in_burst;
    uint32_t lost_in_a_row;
    uint32_t lost_of_type[LINK_TYPES]; /* in a row */
    uint32_t carrying;
    Micros last_arrival_us;
    int64_t leftover; /* of the last packet's sending time, in bit-microseconds */

    /* What goes by the clock has streams of its own, so that traffic does not change it. */
    OutageModel outages, stalls;
    uint64_t routes_seed;
    CapacityQueue queue;
} Link;

/* Gives the link its settings, which must outlive it. Packets that it is carrying are not affected.
 */
void link_set(Link *link, const LinkSpec *spec, uint64_t seed);

/* Decides whether the next packet is lost before it sets off. Its type is its first byte. */
bool link_loses(Link *link, uint8_t type, Micros now_us);

/* Decides whether the next packet is damaged on the way. */
bool link_corrupts(Link *link);

/* Decides whether the next packet arrives twice. */
bool link_duplicates(Link *link);

/* Whether the link has room for another packet. */
bool link_has_room(const Link *link);

/* In place of a jitter: the packet is reordered, as netem does it, by having no delay at all. */
#define LINK_SKIPS_DELAY ((Micros)INT32_MIN)

/* How much longer than the link's mean delay the next packet takes. It may be negative. */
Micros link_draw_jitter(Link *link);

/* Decides when a packet of `size` bytes, headers included, that is sent now will arrive. */
Micros link_arrival(Link *link, Micros now_us, size_t size, Micros jitter_us);

#endif
