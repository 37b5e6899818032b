/* Random delays of several shapes, in integers, so that they are the same on every machine. */
#ifndef NET_SIMULATED_DELAY_DISTRIBUTION_H
#define NET_SIMULATED_DELAY_DISTRIBUTION_H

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
    DISTRIBUTION_UNIFORM,
    DISTRIBUTION_NORMAL,
    DISTRIBUTION_PARETO,
    DISTRIBUTION_PARETONORMAL,
    DISTRIBUTION_COUNT
} DelayDistribution;

const char *distribution_name(DelayDistribution distribution);

/* How far one packet's delay is from the usual. */
Micros distribution_draw(DelayDistribution distribution, Micros jitter_us, Random *random);

/* The mean of that. It is a little below 0 where a tail is cut off. */
Micros distribution_mean(DelayDistribution distribution, Micros jitter_us);

/* What that mean gains because a draw that would take a delay below 0 stops at 0. */
Micros distribution_floor_gain(DelayDistribution distribution, Micros jitter_us, Micros delay_us);

/* The wait for something that is as likely at any moment as at any other. */
Micros distribution_exponential(Micros mean_us, Random *random);

#endif
