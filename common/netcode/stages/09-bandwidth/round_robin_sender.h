/* The horde as it is sent without lab 9: all there is to know of every creature, each in its turn,
 * in packets that are as full as they can be. A client draws what it heard last. */
#ifndef NETCODE_STAGES_09_BANDWIDTH_ROUND_ROBIN_SENDER_H
#define NETCODE_STAGES_09_BANDWIDTH_ROUND_ROBIN_SENDER_H

#include "game/horde.h"
#include "wire/bits.h"

/* Fills the writer. `next` is whose turn it is, and moves on. */
void round_robin_write(BitWriter *writer, const Horde *horde, uint16_t *next);

/* All zeros has heard of none. */
typedef struct {
    bool has[MAX_CREATURES];
    Creature creatures[MAX_CREATURES];
} RoundRobinSender;

void round_robin_read(RoundRobinSender *round_robin, BitReader *reader);
void round_robin_draw(const RoundRobinSender *round_robin, GameTime when, SeenHorde *seen);

#endif
