/* Random delays of several shapes, in integers, so that they are the same on every machine. */
#ifndef NET_SPREAD_H
#define NET_SPREAD_H

#include "base/micros.h"
#include "base/random.h"

/* netem's distributions. In units of the jitter:
 *
 *     uniform        from -1 to 1
 *     normal         a standard deviation of 1, cut off at 4 either way
 *     pareto         from -2/3, with a tail that is cut off at 4; the median is -0.32
 *     paretonormal   a quarter of normal and three quarters of pareto, at the same quantile
 */
typedef enum {
    SPREAD_UNIFORM,
    SPREAD_NORMAL,
    SPREAD_PARETO,
    SPREAD_PARETONORMAL,
    SPREAD_COUNT
} Spread;

const char *spread_name(Spread spread);

/* How far one packet's delay is from the usual. */
Micros spread_draw(Spread spread, Micros jitter_us, Random *random);

/* The mean of that. It is a little below 0 where a tail is cut off. */
Micros spread_mean(Spread spread, Micros jitter_us);

/* What that mean gains because a draw that would take a delay below 0 stops at 0. */
Micros spread_floor_gain(Spread spread, Micros jitter_us, Micros delay_us);

/* The wait for something that is as likely at any moment as at any other. */
Micros spread_exponential(Micros mean_us, Random *random);

#endif
