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

void durations_add(Durations *durations, Micros duration_us) {
    const Micros from_min_us = duration_us - DURATIONS_MIN_MS * MILLISECOND;
    const int64_t bucket = (from_min_us + MILLISECOND / 2) / MILLISECOND;
    durations->buckets[int_clamp(bucket, 0, DURATIONS_MAX_MS - DURATIONS_MIN_MS)]++;
    durations->count++;
}

Figure durations_median_ms(const Durations *durations) {
    int64_t below = 0;
    for (size_t bucket = 0; durations->count > 0 && bucket < COUNT_OF(durations->buckets);
         bucket++) {
        below += durations->buckets[bucket];
        if (2 * below >= durations->count) {
            return figure_of((int64_t)bucket + DURATIONS_MIN_MS);
        }
    }
    return (Figure){0};
}
