/* Limits how fast each address can guess a code. */
#ifndef NET_UDP_GUESS_LIMIT_H
#define NET_UDP_GUESS_LIMIT_H

#include "net/udp/secret.h"
#include "net/udp/token_bucket.h"

/* An address may guess this many times at once, and then once more in each interval. */
enum { GUESS_BURST = 10 };
#define GUESS_INTERVAL_US (6 * SECOND)

/* Addresses share these by a keyed hash. That fixes the memory, and also the rate of all addresses
 * together: 683 guesses a second. */
enum { GUESS_BUCKETS = 4096 };

/* Set the secret, and leave the rest as zeros. */
typedef struct {
    Secret secret;
    TokenBucket buckets[GUESS_BUCKETS];
} GuessLimit;

/* Counts one guess. Returns false if the address has none left. The caller must then refuse even a
 * right code, or guessing would still work. */
bool guess_limit_spend(GuessLimit *limit, uint32_t host, Micros now_us);

/* Gives back a guess that was right. */
void guess_limit_refund(GuessLimit *limit, uint32_t host);

#endif
