/* What is left of a value after it has been written in a number of bits and read back. */
#ifndef WIRE_NARROW_H
#define WIRE_NARROW_H

#include "base/integers.h"
#include "base/micros.h"

#include <stdbool.h>

/* `bits` is from 1 to 32. */
static inline uint32_t narrow_unsigned(uint32_t value, unsigned bits) {
    return value & (UINT32_MAX >> (32 - bits));
}

static inline int32_t narrow_signed(int32_t value, unsigned bits) {
    const int64_t sign = INT64_C(1) << (bits - 1);
    return (int32_t)((narrow_unsigned((uint32_t)value, bits) ^ sign) - sign);
}

/* Reads the flag as a byte, because a stray write can leave any value in it. */
static inline bool narrow_flag(const bool *flag) {
    return (*(const uint8_t *)flag & 1U) != 0;
}

/* A time is written in full, and clamped to about a year so that sums of times cannot overflow. */
static inline Micros narrow_time(Micros time) {
    const Micros limit = INT64_C(1) << 45;
    return int_clamp(time, -limit, limit);
}

#endif
