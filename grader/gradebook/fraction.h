/* A part of full marks. It is fine enough that a mark is rounded only once, when it is written. */
#ifndef GRADER_GRADEBOOK_FRACTION_H
#define GRADER_GRADEBOOK_FRACTION_H

#include "base/integers.h"
#include "grader/class/policy/policy.h"

typedef int64_t Fraction;

enum { FRACTION_ONE = 1000 * 1000 * 1000 };

/* `part` may be up to a billion, and `whole` must be positive. */
static inline Fraction fraction_of(int64_t part, int64_t whole) {
    return (part * FRACTION_ONE + whole - 1) / whole;
}

/* `penalty` is in hundredths of a per cent, for each day. */
static inline Fraction fraction_after_penalty(Fraction earned, int64_t days_late, int64_t penalty) {
    const int64_t kept = int_max(0, ALL_PERCENT - days_late * penalty);
    return (earned * kept + ALL_PERCENT - 1) / ALL_PERCENT;
}

/* In the units of `maximum`, to the nearest. Each step before this one rounds up, so that an exact
 * half is never taken for less. */
static inline int64_t fraction_as_mark(Fraction fraction, int64_t maximum) {
    return (fraction * maximum + FRACTION_ONE / 2) / FRACTION_ONE;
}

#endif
