#include "net/simulated/samples.h"

#include "base/integers.h"

#include <stdlib.h>

bool samples_resize(Samples *samples, size_t count) {
    if (count > MAX_SAMPLES) {
        return false;
    }
    if (count > samples->capacity) {
        const size_t capacity = count + samples->capacity;
        Micros *delays_us = realloc(samples->delays_us, capacity * sizeof *delays_us);
        if (delays_us == NULL) {
            return false;
        }
        samples->delays_us = delays_us;
        samples->capacity = capacity;
    }
    for (size_t i = samples->count; i < count; i++) {
        samples->delays_us[i] = SAMPLE_LOST;
    }
    samples->count = count;
    return true;
}

void samples_free(Samples *samples) {
    free(samples->delays_us);
    *samples = (Samples){0};
}

size_t samples_lost_from(const Samples *samples, size_t first) {
    size_t end = first;
    while (end < samples->count && samples->delays_us[end] == SAMPLE_LOST) {
        end++;
    }
    return end - first;
}

static void count_bursts(const Samples *samples, SampleFigures *figures) {
    for (size_t i = 0; i < samples->count; i++) {
        const size_t lost = samples_lost_from(samples, i);
        figures->bursts += lost > 0;
        if ((int64_t)lost > figures->longest_burst) {
            figures->longest_burst = (int64_t)lost;
            figures->longest_burst_first = (int64_t)i;
        }
        i += lost;
    }
}

static int compare_delays(const void *a, const void *b) {
    const Micros first_us = *(const Micros *)a;
    const Micros second_us = *(const Micros *)b;
    return (first_us > second_us) - (first_us < second_us);
}

static void rank_delays(Micros *delays_us, SampleFigures *figures) {
    const int64_t count = figures->arrived;
    qsort(delays_us, (size_t)count, sizeof *delays_us, compare_delays);
    figures->min_us = delays_us[0];
    figures->twice_median_us = delays_us[(count - 1) / 2] + delays_us[count / 2];
    figures->p90_us = delays_us[(90 * count - 1) / 100];
    figures->p95_us = delays_us[(95 * count - 1) / 100];
    figures->p99_us = delays_us[(99 * count - 1) / 100];
    figures->max_us = delays_us[count - 1];
}

bool samples_figures(const Samples *samples, SampleFigures *figures) {
    *figures = (SampleFigures){.sent = (int64_t)samples->count};
    Micros *arrived_us = malloc((samples->count + 1) * sizeof *arrived_us);
    if (arrived_us == NULL) {
        return false;
    }
    Micros sum_us = 0;
    for (size_t i = 0; i < samples->count; i++) {
        if (samples->delays_us[i] != SAMPLE_LOST) {
            arrived_us[figures->arrived++] = samples->delays_us[i];
            sum_us += samples->delays_us[i];
        }
    }
    if (figures->arrived > 0) {
        figures->mean_us = sum_us / figures->arrived;
        rank_delays(arrived_us, figures);
    }
    free(arrived_us);
    count_bursts(samples, figures);
    return true;
}
