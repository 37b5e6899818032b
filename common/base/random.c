/* The generator is SplitMix64: a counter, passed through a function that scrambles its bits. */
#include "base/random.h"

#include <assert.h>

static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

Random random_stream(uint64_t seed, uint64_t stream) {
    return (Random){scramble(scramble(seed + 1) + stream)};
}

uint64_t random_u64(Random *random) {
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return scramble(random->state);
}

uint32_t random_u32(Random *random) {
    return (uint32_t)(random_u64(random) >> 32);
}

int64_t random_between(Random *random, int64_t low, int64_t high) {
    assert(low <= high);

    /* Unsigned, so that a wide range cannot overflow. The widest of all wraps to a count of 0. */
    const uint64_t count = (uint64_t)high - (uint64_t)low + 1;
    const uint64_t bits = random_u64(random);
    return (int64_t)((uint64_t)low + (count == 0 ? bits : bits % count));
}

bool random_chance(Random *random, Chance chance) {
    return random_u64(random) % CHANCE_CERTAIN < chance;
}
