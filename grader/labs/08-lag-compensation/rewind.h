/* The referee's own rewind of a railgun shot. It can also rewind wrongly on purpose, to find out
 * which slip would explain a server's verdicts. */
#ifndef GRADER_LABS_08_LAG_COMPENSATION_REWIND_H
#define GRADER_LABS_08_LAG_COMPENSATION_REWIND_H

#include "netcode/compensation.h"
#include "sim/truth.h"

typedef struct {
    const Truth *truth;
    const World *world; /* the present */
    PlayerId shooter;
    Angle aim;
    ViewTime claim;
    /* The server has to estimate the earliest valid moment, so it lies between these two. */
    GameTime earliest_low, earliest_high;
    bool is_capped; /* whether the cap sets that moment, and not the round trip */
    Micros interval_us;
    int32_t band; /* a beam this near the edge of a hull may be judged either way */
} Shot;

/* A way to judge. All zeros is the right one. */
typedef struct {
    bool never_hits;
    bool ignores_lives;
    bool trusts_the_claim;
    bool refuses_a_bad_claim;
    bool ignores_a_bad_claim; /* and judges the shot in the present */
    bool stays_in_the_present;
    bool keeps_the_heading;
    bool rewinds_the_shooter;
    bool ignores_the_path;
    bool drops_the_fraction;
    Micros late_us;
} Rewind;

/* Whether judging in this way can give this verdict. */
bool rewind_allows(const Shot *shot, Rewind way, PlayerId verdict);

/* Whether the claim is sure to be taken as it is. */
bool rewind_is_valid(const Shot *shot);

#endif
