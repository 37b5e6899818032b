/* The way from one player's keys to another's screen: how long it takes, and how many packets. */
#ifndef SIM_MEASURE_ROUTES_H
#define SIM_MEASURE_ROUTES_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

typedef struct {
    Durations travel;    /* until a packet that tells of that tick has come */
    Durations on_screen; /* until the tank is drawn at that tick */
    Tick told[MAX_PLAYERS]
             [MAX_PLAYERS]; /* the newest, by the node that hears and the one that drives */

    /* A round is a snapshot interval in which every player is playing, after the first second. */
    int64_t rounds, through_server, direct;
} RoutesMeter;

void routes_observe(RoutesMeter *meter, const Truth *truth, const Frame *frame);

#endif
