/* What lag does to a fight round a corner: who sees whom first, and who is hit behind cover. */
#ifndef SIM_MEASURE_PEEK_ADVANTAGE_H
#define SIM_MEASURE_PEEK_ADVANTAGE_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

/* From when either of two players first sees the other, until neither does. */
typedef struct {
    bool has_seen[2];
    Micros seen_us[2];
    bool has_hit;
} Encounter;

typedef struct {
    Share behind_cover;

    /* In a match of two. */
    Encounter encounter;
    Durations view_time_lead; /* how much sooner player 0 saw */
    Share first_hits;         /* by player 0 */
} CoverMeter;

void cover_observe(CoverMeter *meter, const Truth *truth, const Frame *frame);

#endif
