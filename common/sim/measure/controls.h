/* How the controls feel: how long a command takes to show, and whether it kept to its tick. */
#ifndef SIM_MEASURE_CONTROLS_H
#define SIM_MEASURE_CONTROLS_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

typedef struct {
    Durations delay;
    Durations delay_of[MAX_PLAYERS]; /* by node */
    Tick shown[MAX_PLAYERS]; /* the newest stamp whose effect each node's screen has shown */
    Share on_time;
} ControlsMeter;

void controls_observe(ControlsMeter *meter, const Truth *truth, const Frame *frame);

/* Leaves out the commands whose tick is still to come. */
Share controls_on_time(const ControlsMeter *meter, const Truth *truth);

#endif
