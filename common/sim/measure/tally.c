#include "sim/measure/tally.h"

#include "base/integers.h"

#include <stddef.h>

Figure figure_of(int64_t whole) {
    return (Figure){true, whole * FIGURE_ONE};
}

Figure figure_ratio(int64_t numerator, int64_t denominator) {
    if (denominator == 0) {
        return (Figure){0};
    }
    return (Figure){true, numerator / denominator * FIGURE_ONE +
                              numerator % denominator * FIGURE_ONE / denominator};
}

void share_add(Share *share, bool is_so) {
    share->count += is_so;
    share->out_of++;
}

Figure share_percent(Share share) {
    return figure_ratio(100 * share.count, share.out_of);
}

static int64_t bucket_of(int64_t value) {
    if (value <= HISTOGRAM_EXACT_MAX) {
        return value - HISTOGRAM_MIN;
    }
    int64_t first_bucket = HISTOGRAM_EXACT_BUCKETS;
    int64_t low = HISTOGRAM_EXACT_MAX + 1;
    for (; value >= 2 * low; low *= 2) {
        first_bucket += HISTOGRAM_BUCKETS_PER_DOUBLING;
    }
    return first_bucket + (value - low) * HISTOGRAM_BUCKETS_PER_DOUBLING / low;
}

static int64_t largest_in(int64_t bucket) {
    if (bucket < HISTOGRAM_EXACT_BUCKETS) {
        return bucket + HISTOGRAM_MIN;
    }
    const int64_t wide = bucket - HISTOGRAM_EXACT_BUCKETS;
    const int64_t low = (int64_t)(HISTOGRAM_EXACT_MAX + 1)
                        << (wide / HISTOGRAM_BUCKETS_PER_DOUBLING);
    const int64_t width = low / HISTOGRAM_BUCKETS_PER_DOUBLING;
    return low + (wide % HISTOGRAM_BUCKETS_PER_DOUBLING + 1) * width - 1;
}

void histogram_add(Histogram *histogram, int64_t value) {
    histogram->buckets[bucket_of(int_clamp(value, HISTOGRAM_MIN, HISTOGRAM_MAX))]++;
    histogram->count++;
}

Figure histogram_median(const Histogram *histogram, int64_t scale) {
    int64_t below = 0;
    for (size_t bucket = 0; histogram->count > 0 && bucket < COUNT_OF(histogram->buckets);
         bucket++) {
        below += histogram->buckets[bucket];
        if (2 * below >= histogram->count) {
            return figure_ratio(largest_in((int64_t)bucket), scale);
        }
    }
    return (Figure){0};
}

void durations_add(Durations *durations, Micros duration_us) {
    const Micros half_us = duration_us < 0 ? -MILLISECOND / 2 : MILLISECOND / 2;
    histogram_add(durations, (duration_us + half_us) / MILLISECOND);
}

Figure durations_median_ms(const Durations *durations) {
    return histogram_median(durations, 1);
}
