/* A network that keeps changing through a long match. */
#ifndef GRADER_SOAK_NETWORK_SCHEDULE_H
#define GRADER_SOAK_NETWORK_SCHEDULE_H

#include "base/random.h"
#include "sim/scenario.h"

/* Fills an empty layout with changes and short blackouts, spread over the scenario's duration. Each
 * but the first is for one player's links, and none is so bad that a connection should time out. */
bool network_schedule_build(Layout *layout, const Scenario *scenario, Random random,
                            Problem *problem);

#endif
