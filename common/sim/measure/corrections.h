/* How often a client's first prediction for a tick turned out wrong. */
#ifndef SIM_MEASURE_CORRECTIONS_H
#define SIM_MEASURE_CORRECTIONS_H

#include "sim/truth.h"

typedef struct {
    PredictedState ring[MEMORY_TICKS]; /* by tick */
    Tick newest, checked;
    PlayerId player;
} PredictedStates;

/* A prediction that was wrong. */
typedef struct {
    NodeId node;
    PredictedState predicted_state;
    Tank real;
} Correction;

typedef struct {
    PredictedStates of[MAX_PLAYERS]; /* by node */
    int64_t checked, count;
    Correction last;
} CorrectionsMeter;

void corrections_observe(CorrectionsMeter *meter, const Truth *truth, const Frame *frame);

/* In where the tank is, or which way its hull faces. */
bool predicted_state_differs(const PredictedState *predicted_state, const Tank *real);

#endif
