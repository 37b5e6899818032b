/* One direction of the path between two nodes: what it does to each packet. */
#ifndef NET_LINK_H
#define NET_LINK_H

#include "base/micros.h"
#include "base/random.h"

#include <stddef.h>

/* All zeros is a perfect link. */
typedef struct {
    Micros delay_us;
    Micros jitter_us; /* the delay is uniform within this much either way, and never negative */
    bool keeps_order; /* otherwise jitter lets packets overtake, unless there is a rate */

    /* The link is either good or in a burst, and may change before each packet. */
    Chance loss;
    Chance burst_starts, burst_ends, loss_in_burst;

    /* No more than this many are lost in a row, so that luck cannot decide a mark. The bound holds
     * for each type of packet too, whatever others come between. 0 is no bound. */
    uint32_t max_lost_in_a_row;

    Chance duplicate;
    Chance reorder; /* a packet skips its delay */

    int64_t bits_per_second; /* 0 is no limit */
    uint32_t limit; /* packets on the link at once, queued or in flight; 0 is the default */
} LinkSpec;

enum { LINK_DEFAULT_LIMIT = 1000, LINK_TYPES = 16 };

typedef struct {
    LinkSpec spec;
    Random random;
    bool in_burst;
    uint32_t lost_in_a_row;
    uint32_t lost_of_type[LINK_TYPES]; /* in a row */
    uint32_t carrying;
    Micros last_arrival_us;
    int64_t leftover; /* of the last packet's sending time, in bit-microseconds */
} Link;

/* Decides whether the next packet is lost. Its type is its first byte. */
bool link_loses(Link *link, uint8_t type);

/* Decides whether the next packet arrives twice. */
bool link_duplicates(Link *link);

/* Whether the link has room for another packet. */
bool link_has_room(const Link *link);

/* Decides when a packet of `size` bytes, headers included, that is sent now will arrive. */
Micros link_arrival(Link *link, Micros now_us, size_t size);

#endif
