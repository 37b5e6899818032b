/* The way from one player's keys to another's screen: how long it takes, and how many packets. */
#ifndef SIM_MEASURE_ROUTES_H
#define SIM_MEASURE_ROUTES_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

/* How one player's commands reach the server. On a very slow link they come after the ticks that
 * they were stamped with, so a tick of the server can hold only an older command. */
typedef struct {
    Tick newest;               /* the newest stamp that has come */
    Tick usable[MEMORY_TICKS]; /* by tick: the newest stamp that had come and was due */
} CommandArrivals;

typedef struct {
    Durations travel;                      /* until a packet with the command's effect has come */
    Durations on_screen;                   /* until the tank is drawn with that effect */
    CommandArrivals arrivals[MAX_PLAYERS]; /* by node */

    /* The newest stamp whose effect has come, by the node that hears and the one that drives. */
    Tick told[MAX_PLAYERS][MAX_PLAYERS];

    /* A round is a snapshot interval in which every player is playing, after the first second. */
    int64_t rounds, through_server, direct;
} RoutesMeter;

void routes_observe(RoutesMeter *meter, const Truth *truth, const Frame *frame);

#endif
