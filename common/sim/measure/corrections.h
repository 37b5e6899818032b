/* How often a client's first prediction for a tick turned out wrong. */
#ifndef SIM_MEASURE_CORRECTIONS_H
#define SIM_MEASURE_CORRECTIONS_H

#include "sim/truth.h"

typedef struct {
    Forecast ring[MEMORY_TICKS]; /* by tick */
    Tick newest, checked;
    PlayerId player;
} Forecasts;

/* A forecast that was wrong. */
typedef struct {
    NodeId node;
    Forecast forecast;
    Tank real;
} Correction;

typedef struct {
    Forecasts of[MAX_PLAYERS]; /* by node */
    int64_t checked, count;
    Correction last;
} CorrectionsMeter;

void corrections_observe(CorrectionsMeter *meter, const Truth *truth, const Frame *frame);

/* In where the tank is, or which way its hull faces. */
bool forecast_differs(const Forecast *forecast, const Tank *real);

#endif
