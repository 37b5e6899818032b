/* Turns a log of round trips into what one direction of a link does at each moment.
 *
 * A probe speaks for the time until the next. Each direction gets half of its round trip. A long
 * run of lost probes is an outage, at its own time. A short one is no evidence that the link was
 * down for whole seconds, so it becomes a chance of loss for each packet in its minute. */
#ifndef NET_SIMULATED_PING_REPLAY_H
#define NET_SIMULATED_PING_REPLAY_H

#include "net/simulated/samples.h"

enum { PING_OUTAGE_PROBES = 3 };

typedef struct {
    Micros delay_us;
    Chance loss;
} PingMoment;

typedef struct {
    PingMoment *moments; /* one for each probe */
    size_t count;
    Micros interval_us;
    PingMoment mean;
} PingReplay;

/* The caller frees `moments`. Returns false if memory runs out. */
bool ping_replay_make(PingReplay *replay, const Samples *round_trips);

/* The log repeats. `at_us` is not negative. */
PingMoment ping_replay_at(const PingReplay *replay, Micros at_us);

#endif
