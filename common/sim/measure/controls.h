/* How the controls feel: how long a command takes to show, and whether it kept to its tick. */
#ifndef SIM_MEASURE_CONTROLS_H
#define SIM_MEASURE_CONTROLS_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

/* When one screen first drew its own tank at or after each tick. */
typedef struct {
    Tick reached;
    Micros reached_us[MEMORY_TICKS]; /* by tick */
    Tick timed;                      /* the newest stamp whose delay has been counted */
} OwnTankClock;

typedef struct {
    Durations delay;
    Durations delay_of[MAX_PLAYERS]; /* by node */
    OwnTankClock clocks[MAX_PLAYERS];
    Share on_time;
} ControlsMeter;

void controls_observe(ControlsMeter *meter, const Truth *truth, const Frame *frame);

/* Leaves out the commands whose tick is still to come. */
Share controls_on_time(const ControlsMeter *meter, const Truth *truth);

#endif
