/* What one player can tell of their own connection, for the net graph. Unlike the measures, these
 * need no truth: only that player's packets and screen. */
#ifndef APP_SESSION_NET_STATS_H
#define APP_SESSION_NET_STATS_H

#include "sim/frame.h"
#include "sim/input_log.h"
#include "sim/measure/tally.h"

typedef enum {
    NET_STAT_ROUND_TRIP, /* ms, by lab 0's estimate */
    NET_STAT_LOSS,       /* % of the server's payloads, by the gaps in their numbers */
    NET_STAT_DOWN,       /* kbit a second, headers included */
    NET_STAT_UP,
    NET_STAT_BUFFER,      /* ms from the moment drawn to the newest snapshot */
    NET_STAT_CORRECTIONS, /* snapshots a second that differed from the prediction */
    NET_STAT_COUNT,
} NetStatId;

/* Each statistic is the mean over the second up to the end of a slice. */
#define NET_STAT_SLICE_US (100 * MILLISECOND)
enum { NET_STAT_SLICES = 100, NET_STAT_SLICES_A_MEAN = 10 };

typedef struct {
    int64_t sums[NET_STAT_COUNT], counts[NET_STAT_COUNT];
} NetStatSlice;

/* All zeros has seen nothing. */
typedef struct {
    int64_t slice; /* the number of the one that is being filled */
    NetStatSlice ring[NET_STAT_SLICES + NET_STAT_SLICES_A_MEAN + 1];
    NetStatSlice total;
    int64_t snapshots, packets;

    Micros last_us;
    bool has_sequence;
    uint16_t sequence; /* the newest */
    uint64_t had;      /* bit N is set if the payload N before that has come */
    Tick newest;
    PredictedState predicted_states[MEMORY_TICKS]; /* by tick */
} NetStats;

/* Must be shown each step of one node. */
void net_stats_observe(NetStats *net_stats, const RunInfo *info, const NodeFrame *frame);

/* `ago` is below NET_STAT_SLICES. */
Figure net_stats_read(const NetStats *net_stats, NetStatId id, int32_t ago);

/* The mean since the start. */
Figure net_stats_mean(const NetStats *net_stats, NetStatId id);

#endif
