/* What one player can tell of their own connection, for the net graph. Unlike the measures, these
 * need no truth: only that player's packets and screen. */
#ifndef SIM_LIVE_GAUGES_H
#define SIM_LIVE_GAUGES_H

#include "sim/frame.h"
#include "sim/measure/tally.h"
#include "sim/presses.h"

typedef enum {
    GAUGE_ROUND_TRIP, /* ms, by lab 0's estimate */
    GAUGE_LOSS,       /* % of the server's payloads, by the gaps in their numbers */
    GAUGE_DOWN,       /* kbit a second, headers included */
    GAUGE_UP,
    GAUGE_BUFFER,      /* ms from the moment drawn to the newest snapshot */
    GAUGE_CORRECTIONS, /* snapshots a second that differed from the prediction */
    GAUGE_COUNT,
} GaugeId;

/* Each gauge is the mean over the second up to the end of a slice. */
#define GAUGE_SLICE_US (100 * MILLISECOND)
enum { GAUGE_SLICES = 100, GAUGE_SLICES_A_MEAN = 10 };

typedef struct {
    int64_t sums[GAUGE_COUNT], counts[GAUGE_COUNT];
} GaugeSlice;

/* All zeros has seen nothing. */
typedef struct {
    int64_t slice; /* the number of the one that is being filled */
    GaugeSlice ring[GAUGE_SLICES + GAUGE_SLICES_A_MEAN + 1];
    GaugeSlice total;
    int64_t snapshots, packets;

    Micros last_us;
    bool has_sequence;
    uint16_t sequence; /* the newest */
    uint64_t had;      /* bit N is set if the payload N before that has come */
    Tick newest;
    Forecast forecasts[MEMORY_TICKS]; /* by tick */
} Gauges;

/* Must be shown each step of one node. */
void gauges_observe(Gauges *gauges, const RunInfo *info, const NodeFrame *frame);

/* `ago` is below GAUGE_SLICES. */
Figure gauges_read(const Gauges *gauges, GaugeId id, int32_t ago);

/* The mean since the start. */
Figure gauges_mean(const Gauges *gauges, GaugeId id);

#endif
