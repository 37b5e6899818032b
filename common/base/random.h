/* Seeded random numbers: the same seed gives the same numbers on every machine.
 * They are predictable by design, and no good for secrets. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* A probability, in millionths. */
typedef uint32_t Chance;
enum { CHANCE_PERCENT = 10000, CHANCE_CERTAIN = 100 * CHANCE_PERCENT };

/* Starts one of a seed's many streams. Drawing from one stream never changes another. */
Random random_stream(uint64_t seed, uint64_t stream);

uint64_t random_u64(Random *random);
uint32_t random_u32(Random *random);

/* A number from `low` to `high`, both included. */
int64_t random_between(Random *random, int64_t low, int64_t high);

/* True with the given probability. */
bool random_chance(Random *random, Chance chance);

#endif
