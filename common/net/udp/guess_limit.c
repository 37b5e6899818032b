#include "net/udp/guess_limit.h"

static TokenBucket *bucket_of(GuessLimit *limit, uint32_t host) {
    return &limit->buckets[secret_cookie(&limit->secret, (Endpoint){host, 0}, 0) % GUESS_BUCKETS];
}

bool guess_limit_spend(GuessLimit *limit, uint32_t host, Micros now_us) {
    return token_bucket_spend(bucket_of(limit, host), GUESS_INTERVAL_US,
                              GUESS_BURST * GUESS_INTERVAL_US, now_us);
}

void guess_limit_refund(GuessLimit *limit, uint32_t host) {
    bucket_of(limit, host)->paid_until_us -= GUESS_INTERVAL_US;
}
