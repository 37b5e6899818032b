/* What one screen shows of the wilds. It is large, so only a match in the wilds has any. */
#ifndef UI_REEL_EXPANSE_H
#define UI_REEL_EXPANSE_H

#include "sim/truth.h"

typedef struct {
    Atlas atlas;
    SeenHorde horde;
    /* For each creature in that list, where it really was at that moment. */
    Vec places[MAX_CREATURES];
    /* By number. The truth's screen has them, and they are for the player in seat 0. */
    Urgency urgencies[MAX_CREATURES];
} Expanse;

/* Brings a player's up to a step of theirs. */
void expanse_follow_player(Expanse *expanse, const Truth *truth, const Annex *annex);

/* The truth's has the creatures that are near any tank. */
void expanse_follow_truth(Expanse *expanse, const Truth *truth, const Frame *frame);

/* It copies only what the stage uses. */
void expanse_copy(Expanse *copy, const Expanse *expanse, uint8_t stage);

#endif
