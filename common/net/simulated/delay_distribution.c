/* Each shape is drawn by choosing a quantile at random, and finding the value that it stands for.
 * Quantiles and values are both in millionths. */
#include "net/simulated/delay_distribution.h"

#include "base/integers.h"

#define ONE INT64_C(1000000)
#define CUT_OFF (4 * ONE)

const char *distribution_name(DelayDistribution distribution) {
    static const char *const names[DISTRIBUTION_COUNT] = {"uniform", "normal", "pareto",
                                                          "paretonormal"};
    return names[distribution];
}

/* The share of a normal distribution between its mean and N eighths of a deviation above. */
static const int32_t normal_shares[] = {
    0,      49738,  98706,  146170, 191462, 234014, 273373, 309213, 341345, 369705, 394350,
    415434, 433193, 447919, 459941, 469604, 477250, 483207, 487776, 491226, 493790, 495668,
    497020, 497980, 498650, 499111, 499423, 499631, 499767, 499856, 499912, 499947, 499968};

static int64_t normal_at(int64_t quantile) {
    const int64_t share = int_abs(quantile - ONE / 2);
    int64_t value = CUT_OFF;
    for (int64_t i = 0; i + 1 < (int64_t)COUNT_OF(normal_shares); i++) {
        if (share < normal_shares[i + 1]) {
            const int64_t width = normal_shares[i + 1] - normal_shares[i];
            value = (i * ONE + (share - normal_shares[i]) * ONE / width) / 8;
            break;
        }
    }
    return quantile < ONE / 2 ? -value : value;
}

/* Rounded down. `number` is below 2 to the power of 60. */
static int64_t cube_root(int64_t number) {
    int64_t root = 0;
    for (int64_t bit = 1 << 19; bit > 0; bit /= 2) {
        const int64_t tried = root + bit;
        root = tried * tried * tried <= number ? tried : root;
    }
    return root;
}

/* A Pareto distribution of shape 3 has the mean 3/2. netem takes that away, and scales by 4/3. */
static int64_t pareto_at(int64_t quantile) {
    const int64_t plain = ONE * ONE / cube_root((ONE - quantile) * ONE * ONE);
    return int_min(CUT_OFF, (plain - 3 * ONE / 2) * 4 / 3);
}

static int64_t value_at(DelayDistribution distribution, int64_t quantile) {
    if (distribution == DISTRIBUTION_PARETONORMAL) {
        return (normal_at(quantile) + 3 * pareto_at(quantile)) / 4;
    }
    return distribution == DISTRIBUTION_NORMAL ? normal_at(quantile) : pareto_at(quantile);
}

Micros distribution_draw(DelayDistribution distribution, Micros jitter_us, Random *random) {
    if (distribution == DISTRIBUTION_UNIFORM) {
        return random_between(random, -jitter_us, jitter_us);
    }
    return jitter_us * value_at(distribution, random_between(random, 0, ONE - 1)) / ONE;
}

Micros distribution_mean(DelayDistribution distribution, Micros jitter_us) {
    /* The tail is cut at 9/2 before scaling, and what lies beyond has the area (2/9)^2 / 2. */
    const Micros pareto_us = -jitter_us * 8 / 243;
    if (distribution == DISTRIBUTION_PARETONORMAL) {
        return 3 * pareto_us / 4;
    }
    return distribution == DISTRIBUTION_PARETO ? pareto_us : 0;
}

Micros distribution_floor_gain(DelayDistribution distribution, Micros jitter_us, Micros delay_us) {
    enum { SLICES = 200 };
    Micros sum_us = 0;
    for (int64_t quantile = ONE / SLICES / 2; quantile < ONE; quantile += ONE / SLICES) {
        const int64_t value = distribution == DISTRIBUTION_UNIFORM
                                  ? 2 * quantile - ONE
                                  : value_at(distribution, quantile);
        const Micros short_us = -(delay_us + jitter_us * value / ONE);
        if (short_us <= 0) {
            break;
        }
        sum_us += short_us;
    }
    return sum_us / SLICES;
}

enum { LOG_PLACES = 16, DRAW_BITS = 31 };

/* With LOG_PLACES binary places. Squaring a number doubles its logarithm, which moves the next
 * place in front of the point. */
static int64_t log2_of(uint64_t number) {
    int64_t logarithm = DRAW_BITS;
    for (; number >> DRAW_BITS == 0; number *= 2) {
        logarithm--;
    }
    for (int place = 0; place < LOG_PLACES; place++) {
        number = number * number >> DRAW_BITS;
        const bool is_two = number >> (DRAW_BITS + 1) != 0;
        logarithm = 2 * logarithm + is_two;
        number >>= is_two;
    }
    return logarithm;
}

Micros distribution_exponential(Micros mean_us, Random *random) {
    enum { LN_2 = 693147 };
    const int64_t draw = random_between(random, 1, INT64_C(1) << DRAW_BITS);
    const int64_t halvings = ((int64_t)DRAW_BITS << LOG_PLACES) - log2_of((uint64_t)draw);
    return mean_us * (halvings * LN_2 / ONE) >> LOG_PLACES;
}
