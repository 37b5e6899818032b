/* A token bucket: a limit on a rate that lets short bursts through. */
#ifndef NET_UDP_TOKEN_BUCKET_H
#define NET_UDP_TOKEN_BUCKET_H

#include "base/integers.h"
#include "base/micros.h"

#include <stdbool.h>

/* All zeros has nothing spent. */
typedef struct {
    Micros paid_until_us;
} TokenBucket;

/* Each thing costs a time: at 1,000 a second, a millisecond. `burst_us` can be spent at once. */
static inline bool token_bucket_covers(const TokenBucket *token_bucket, Micros cost_us,
                                       Micros burst_us, Micros now_us) {
    return int_max(token_bucket->paid_until_us, now_us) + cost_us <= now_us + burst_us;
}

/* Returns false, and spends nothing, if the bucket has too few tokens. */
static inline bool token_bucket_spend(TokenBucket *token_bucket, Micros cost_us, Micros burst_us,
                                      Micros now_us) {
    if (!token_bucket_covers(token_bucket, cost_us, burst_us, now_us)) {
        return false;
    }
    token_bucket->paid_until_us = int_max(token_bucket->paid_until_us, now_us) + cost_us;
    return true;
}

#endif
