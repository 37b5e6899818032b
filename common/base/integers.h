/* The few operations on integers that C leaves out. */
#ifndef BASE_INTEGERS_H
#define BASE_INTEGERS_H

#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline int64_t int_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t int_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t int_abs(int64_t value) {
    return value < 0 ? -value : value;
}

/* The value from `low` to `high`, both included, that is nearest to `value`. */
static inline int64_t int_clamp(int64_t value, int64_t low, int64_t high) {
    return int_max(low, int_min(value, high));
}

#endif
