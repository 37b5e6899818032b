/* What a client can predict of its own tank: the referee's own prediction, from one snapshot and
 * the commands that the player really gave. */
#ifndef GRADER_REFEREE_REFERENCE_PREDICTION_H
#define GRADER_REFEREE_REFERENCE_PREDICTION_H

#include "netcode/prediction.h"
#include "sim/input_log.h"

typedef struct {
    Tank before, after; /* at the tick before the last, and at the last */
    uint8_t shot_count;
    PredictedShot shots[MAX_PREDICTED_SHOTS];
} ReferencePrediction;

/* Plays the player's tank on from `world` to the tick `last`. */
ReferencePrediction reference_predict(const World *world, PlayerId player, const InputLog *presses,
                                      Tick last);

#endif
