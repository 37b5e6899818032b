/* The horde as it is sent without lab 9: all there is to know of every creature, each in its turn,
 * in packets that are as full as they can be. A client draws what it heard last. */
#ifndef NETCODE_GLUE_ROLL_CALL_H
#define NETCODE_GLUE_ROLL_CALL_H

#include "game/horde.h"
#include "wire/bits.h"

/* Fills the writer. `next` is whose turn it is, and moves on. */
void roll_call_write(BitWriter *writer, const Horde *horde, uint16_t *next);

/* All zeros has heard of none. */
typedef struct {
    bool has[MAX_CREATURES];
    Creature creatures[MAX_CREATURES];
} RollCall;

void roll_call_read(RollCall *roll_call, BitReader *reader);
void roll_call_draw(const RollCall *roll_call, GameTime when, SeenHorde *seen);

#endif
