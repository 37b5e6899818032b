/* A token bucket: a limit on a rate that lets short bursts through. */
#ifndef NET_REAL_ALLOWANCE_H
#define NET_REAL_ALLOWANCE_H

#include "base/integers.h"
#include "base/micros.h"

#include <stdbool.h>

/* All zeros has nothing spent. */
typedef struct {
    Micros paid_until_us;
} Allowance;

/* Each thing costs a time: at 1,000 a second, a millisecond. `burst_us` can be spent at once. */
static inline bool allowance_covers(const Allowance *allowance, Micros cost_us, Micros burst_us,
                                    Micros now_us) {
    return int_max(allowance->paid_until_us, now_us) + cost_us <= now_us + burst_us;
}

/* Returns false, and spends nothing, if the allowance does not cover it. */
static inline bool allowance_spend(Allowance *allowance, Micros cost_us, Micros burst_us,
                                   Micros now_us) {
    if (!allowance_covers(allowance, cost_us, burst_us, now_us)) {
        return false;
    }
    allowance->paid_until_us = int_max(allowance->paid_until_us, now_us) + cost_us;
    return true;
}

#endif
