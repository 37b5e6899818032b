#include "game/geometry.h"

#include "base/integers.h"

/* Sines and ratios are fractions of ONE. */
enum { ONE = 65536 };

/* Rounds halves away from zero, so that left mirrors right. `denominator` is positive. */
static int32_t divide_rounded(int64_t numerator, int64_t denominator) {
    const int64_t half = numerator < 0 ? -denominator / 2 : denominator / 2;
    return (int32_t)((numerator + half) / denominator);
}

/* Rounded down. It finds one bit of the root for each pair of bits, as in long division. */
static int64_t square_root(uint64_t square) {
    if (square == 0) {
        return 0;
    }
    const unsigned top_pair = (unsigned)(63 - __builtin_clzll(square)) & ~1U;
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << top_pair; bit != 0; bit >>= 2) {
        /* A mask in place of a branch, which the processor would guess wrongly half the time. */
        const uint64_t fits = 0 - (uint64_t)(square >= root + bit);
        square -= (root + bit) & fits;
        root = root >> 1 | (bit & fits);
    }
    return (int64_t)root;
}

/* An odd polynomial that is exact at 0 and at a quarter turn, and within 0.02% between them. */
static int64_t sine(Angle angle) {
    enum { LINEAR = 102913, CUBIC = 42082, QUINTIC = 4705 };
    int64_t steps = angle_difference(0, angle);
    if (int_abs(steps) > QUARTER_TURN) {
        steps = (steps > 0 ? HALF_TURN : -HALF_TURN) - steps;
    }
    const int64_t x = steps * (ONE / QUARTER_TURN);
    const int64_t squared = x * x / ONE;
    return x * (LINEAR - squared * (CUBIC - squared * QUINTIC / ONE) / ONE) / ONE;
}

/* The angle whose tangent is `ratio`, which is from 0 to ONE: a straight line plus a bulge. */
static int64_t arctangent(int64_t ratio) {
    enum { BULGE = 160, BULGE_SLOPE = 43 };
    const int64_t bulge = (ONE - ratio) * (BULGE + BULGE_SLOPE * ratio / ONE);
    return divide_rounded(ratio * (QUARTER_TURN / 2) + ratio * bulge / ONE, ONE);
}

Vec vec_scale(Vec vec, int64_t numerator, int64_t denominator) {
    return (Vec){divide_rounded(vec.x * numerator, denominator),
                 divide_rounded(vec.y * numerator, denominator)};
}

int32_t vec_length(Vec vec) {
    const uint64_t square = (uint64_t)((int64_t)vec.x * vec.x) + (uint64_t)((int64_t)vec.y * vec.y);
    return (int32_t)int_min(square_root(square), INT32_MAX);
}

int32_t vec_distance(Vec a, Vec b) {
    return vec_length(vec_sub(a, b));
}

Vec vec_from_angle(Angle angle, int32_t length) {
    return vec_rotate((Vec){length, 0}, angle);
}

Vec vec_rotate(Vec vec, Angle angle) {
    const int64_t sin = sine(angle);
    const int64_t cos = sine(angle_wrap(angle + QUARTER_TURN));
    return (Vec){divide_rounded(vec.x * cos - vec.y * sin, ONE),
                 divide_rounded(vec.x * sin + vec.y * cos, ONE)};
}

Angle vec_angle(Vec vec) {
    const int64_t across = int_abs(vec.x);
    const int64_t down = int_abs(vec.y);
    const int64_t longer = int_max(across, down);
    if (longer == 0) {
        return 0;
    }
    int64_t steps = arctangent(int_min(across, down) * ONE / longer);
    if (down > across) {
        steps = QUARTER_TURN - steps;
    }
    if (vec.x < 0) {
        steps = HALF_TURN - steps;
    }
    return angle_wrap(vec.y < 0 ? -steps : steps);
}

Angle angle_wrap(int64_t steps) {
    return (Angle)((uint64_t)steps % FULL_TURN);
}

int32_t angle_difference(Angle from, Angle to) {
    return angle_wrap(to - from + HALF_TURN) - HALF_TURN;
}
