/* Counts and medians that take the same memory however long a match is. All zeros is empty. */
#ifndef SIM_MEASURE_TALLY_H
#define SIM_MEASURE_TALLY_H

#include "base/micros.h"

#include <stdbool.h>

/* A measured value, in thousandths of its unit. It is not known if there was nothing to measure. */
typedef struct {
    bool known;
    int64_t thousandths;
} Figure;

enum { FIGURE_ONE = 1000 };

Figure figure_of(int64_t whole);

/* `numerator` / `denominator`, or not known if the denominator is 0. */
Figure figure_ratio(int64_t numerator, int64_t denominator);

/* How often something was so, out of how many chances. */
typedef struct {
    int64_t count, out_of;
} Share;

void share_add(Share *share, bool is_so);
Figure share_percent(Share share);

/* Whole numbers. They are exact up to HISTOGRAM_EXACT_MAX, and above that are rounded up by less
 * than 1%. The range holds a day in milliseconds, and any value outside it counts as its nearest
 * end. */
enum {
    HISTOGRAM_MIN = -1000,
    HISTOGRAM_EXACT_MAX = (1 << 13) - 1,
    HISTOGRAM_DOUBLINGS = 14,
    HISTOGRAM_BUCKETS_PER_DOUBLING = 128,
    HISTOGRAM_MAX = ((HISTOGRAM_EXACT_MAX + 1) << HISTOGRAM_DOUBLINGS) - 1,
    HISTOGRAM_EXACT_BUCKETS = HISTOGRAM_EXACT_MAX - HISTOGRAM_MIN + 1,
};

typedef struct {
    int64_t count;
    uint32_t
        buckets[HISTOGRAM_EXACT_BUCKETS + HISTOGRAM_DOUBLINGS * HISTOGRAM_BUCKETS_PER_DOUBLING];
} Histogram;

void histogram_add(Histogram *histogram, int64_t value);

/* The median, divided by `scale`. */
Figure histogram_median(const Histogram *histogram, int64_t scale);

/* Durations, to the nearest millisecond. */
typedef Histogram Durations;

void durations_add(Durations *durations, Micros duration_us);
Figure durations_median_ms(const Durations *durations);

#endif
