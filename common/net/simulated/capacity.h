/* A link whose capacity was recorded, as Mahimahi does it: a list of the milliseconds at which
 * 1,500 bytes may pass. A turn that nothing is waiting for is wasted, and the list repeats. */
#ifndef NET_SIMULATED_CAPACITY_H
#define NET_SIMULATED_CAPACITY_H

#include "base/micros.h"

#include <stddef.h>

enum { CAPACITY_TURN_BYTES = 1500 };

/* The times never fall, and the last, which is the length of the loop, is not 0. */
typedef struct {
    uint32_t *turns_ms;
    size_t count;
} Capacity;

Micros capacity_length(const Capacity *capacity);
int64_t capacity_bits_per_second(const Capacity *capacity);

/* The longest time with no turn, counting the one across the end of the loop. */
Micros capacity_longest_gap(const Capacity *capacity);

/* The number of the first turn at or after `at_us`, counting on through the loops. */
int64_t capacity_turn_from(const Capacity *capacity, Micros at_us);

/* The back of one link's queue. All zeros is empty. */
typedef struct {
    int64_t turn;
    int64_t used_bytes; /* of that turn */
} CapacityQueue;

/* Queues a packet, and returns when its last byte passes. */
Micros capacity_pass(const Capacity *capacity, CapacityQueue *queue, Micros now_us, size_t size);

#endif
