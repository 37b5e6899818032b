/* What became of probes that were sent at a steady pace: a ping log's, or the simulator's. */
#ifndef NET_SIMULATED_SAMPLES_H
#define NET_SIMULATED_SAMPLES_H

#include "base/micros.h"
#include "base/random.h"

#include <stddef.h>

#define SAMPLE_LOST INT64_C(-1)
enum { MAX_SAMPLES = 10000000 };

/* All zeros is empty. */
typedef struct {
    Micros *delays_us; /* one for each probe, or SAMPLE_LOST */
    size_t count, capacity;
    Micros interval_us;
} Samples;

/* Makes `count` the number of samples, and any new ones lost. Returns false if that is over
 * MAX_SAMPLES, or if memory runs out. */
bool samples_resize(Samples *samples, size_t count);
void samples_free(Samples *samples);

/* How many are lost in a row, starting with sample `first`. */
size_t samples_lost_from(const Samples *samples, size_t first);

typedef struct {
    int64_t sent, arrived;
    int64_t bursts; /* runs of lost probes */
    int64_t longest_burst, longest_burst_first;

    /* Of those that arrived. A percentile is the nearest rank. */
    Micros min_us, p90_us, p95_us, p99_us, max_us, mean_us;
    Micros twice_median_us; /* the sum of the middle two, so that no half is lost */
} SampleFigures;

/* Returns false if memory runs out. */
bool samples_figures(const Samples *samples, SampleFigures *figures);

#endif
