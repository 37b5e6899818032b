/* Players who come and go for as long as a match lasts. An Actor has one visit, so each is given a
 * new part when the last is over. */
#ifndef GRADER_SOAK_CHURN_H
#define GRADER_SOAK_CHURN_H

#include "base/random.h"
#include "sim/scenario.h"

typedef struct {
    Random random;
    int64_t goodbyes, vanishings; /* the visits that ended in each way */
} Churn;

/* Call it before each step. Player 0 never leaves, so that one connection is as old as the match.
 */
void churn_direct(Churn *churn, Scenario *scenario, Micros now_us);

#endif
