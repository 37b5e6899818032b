/* What rollback costs: how far each screen runs on guesses, and how often a tank jumps for it. */
#ifndef SIM_MEASURE_ROLLBACK_COST_H
#define SIM_MEASURE_ROLLBACK_COST_H

#include "sim/measure/motion.h"

typedef struct {
    int64_t ticks[MAX_PLAYERS],
        frames[MAX_PLAYERS]; /* by node: beyond the last that it confirmed */
    Share jumps;
    LastDrawn last[MAX_PLAYERS][MAX_PLAYERS]; /* by node, then by tank */
} GuessesMeter;

void guesses_observe(GuessesMeter *meter, const Truth *truth, const Frame *frame);

/* The mean for the screen on which that is greatest. */
Figure guesses_deepest_mean(const GuessesMeter *meter);

#endif
