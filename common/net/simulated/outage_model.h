/* Outages that come and go with time, whether or not anything is being sent. */
#ifndef NET_SIMULATED_OUTAGE_MODEL_H
#define NET_SIMULATED_OUTAGE_MODEL_H

#include "base/micros.h"
#include "base/random.h"

/* Both are means: the outages and the gaps between them are exponential. A length of 0 is none. */
typedef struct {
    Micros length_us;
    Micros every_us; /* from one start to the next; more than the length */
} OutageSpec;

/* Set `random`, and leave the rest at zero. Time then starts with a calm. */
typedef struct {
    Random random;
    Micros starts_us, ends_us; /* of the outage that is under way, or else the next */
} OutageModel;

/* How much longer the outage at `now_us` lasts, or 0 if there is none. */
Micros outages_left(OutageModel *outages, OutageSpec spec, Micros now_us);

/* The share of the time that is in an outage. */
Chance outages_share(OutageSpec spec);

#endif
