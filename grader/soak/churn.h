/* Players who come and go for as long as a match lasts. A NodeConfig joins and leaves once, so
 * each node gets a new one after it has left. */
#ifndef GRADER_SOAK_CHURN_H
#define GRADER_SOAK_CHURN_H

#include "base/random.h"
#include "sim/scenario.h"

typedef struct {
    Random random;
    int64_t goodbyes, vanishings; /* how many players left in each way */
} Churn;

/* Call it before each step. Player 0 never leaves, so that one connection is as old as the match.
 */
void churn_direct(Churn *churn, Scenario *scenario, Micros now_us);

#endif
