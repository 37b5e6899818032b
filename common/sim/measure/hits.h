/* Whether a railgun shot that looked like a hit, or a miss, was judged as one. */
#ifndef SIM_MEASURE_HITS_H
#define SIM_MEASURE_HITS_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

enum {
    /* A beam this near the edge of a hull, on either side, is too close to call. The whole band is
     * narrower than one tick's travel at top speed. */
    EDGE_BAND = 12,

    /* A beam that passes further than this from every hull was not a shot at anyone. */
    NEAR_MISS = 2 * TILE,

    SHOTS_REMEMBERED = 64,
};

/* What a shot looked like on the shooter's screen. */
typedef struct {
    Tick stamp; /* 0 if there is nothing to judge */
    PlayerId target;
    uint8_t life;
    bool hit;
} SeenShot;

typedef struct {
    SeenShot pressed[MAX_PLAYERS][SHOTS_REMEMBERED]; /* by node, in a ring */
    uint32_t press_count[MAX_PLAYERS];
    SeenShot travelling[MAX_PLAYERS]; /* stage 1: fired, and not yet judged by its target */
    Share agreed;
} HitsMeter;

void hits_observe(HitsMeter *meter, const Truth *truth, const Frame *frame);

#endif
