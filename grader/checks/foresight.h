/* What a client can foresee of its own tank: the referee's own prediction, from one snapshot and
 * the commands that the player really gave. */
#ifndef GRADER_CHECKS_FORESIGHT_H
#define GRADER_CHECKS_FORESIGHT_H

#include "netcode/prediction.h"
#include "sim/presses.h"

typedef struct {
    Tank before, after; /* at the tick before the last, and at the last */
    uint8_t shot_count;
    PredictedShot shots[MAX_PREDICTED_SHOTS];
} Foresight;

/* Plays the player's tank on from `world` to the tick `last`. */
Foresight foresee(const World *world, PlayerId player, const Presses *presses, Tick last);

#endif
