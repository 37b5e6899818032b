/* The settings of one direction of the path between two nodes, and what follows from them. */
#ifndef NET_SIMULATED_LINK_SPEC_H
#define NET_SIMULATED_LINK_SPEC_H

#include "net/simulated/capacity.h"
#include "net/simulated/delay_distribution.h"
#include "net/simulated/outage_model.h"
#include "net/simulated/ping_replay.h"

/* A new route at fixed times, as when a dish turns to the next satellite. The delay is `spike_us`
 * longer for HANDOVER_US. Each route is also up to a quarter of that longer or shorter. */
typedef struct {
    Micros spike_us;
    Micros every_us; /* 0 is never */
} Handover;

#define HANDOVER_US (250 * MILLISECOND)

/* All zeros is a perfect link. */
typedef struct {
    Micros delay_us;
    Micros jitter_us; /* a delay is never negative, whatever this is */
    DelayDistribution distribution;
    bool keeps_order; /* otherwise jitter lets packets overtake, unless there is a rate */

    /* The link is either good or in a burst, and may change before each packet. */
    Chance loss;
    Chance burst_starts, burst_ends, loss_in_burst;

    /* No more than this many are lost in a row by the chances above, so that chance cannot decide a
     * mark. The bound holds for each type of packet too, whatever others come between. 0 is no
     * bound. */
    uint32_t max_lost_in_a_row;

    Chance duplicate;
    Chance reorder; /* a packet skips its delay */
    Chance corrupt; /* a packet crosses the link, and then fails UDP's checksum */

    int64_t bits_per_second; /* 0 is no limit */
    uint32_t limit; /* packets on the link at once, queued or in flight; 0 is the default */

    OutageSpec outages; /* packets are lost */
    OutageSpec stalls;  /* packets wait for the end */
    Handover handover;

    /* Recordings, whose effect is added to all the above. Either may be NULL. */
    const PingReplay *pings;
    const Capacity *capacity;
    Micros start_us; /* the time in a recording when the match's is 0 */
} LinkSpec;

enum { LINK_DEFAULT_LIMIT = 1000 };

/* The mean delay, before any wait behind other packets. */
Micros link_mean_delay(const LinkSpec *spec);

/* The share of packets that never arrive, apart from those that find the link full. */
Chance link_mean_loss(const LinkSpec *spec);

#endif
