/* Whether every screen showed each victory, with the true winner and the true scores. */
#ifndef SIM_MEASURE_ROUNDS_H
#define SIM_MEASURE_ROUNDS_H

#include "sim/truth.h"

typedef struct {
    int64_t victories; /* whose time on the screen is over */
    int64_t disputes;
    bool is_showing;
    NodeSet yet_to_see;
} RoundsMeter;

void rounds_observe(RoundsMeter *meter, const Truth *truth, const Frame *frame);

#endif
