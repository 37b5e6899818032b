/* The part of the truth that is too large for a World: the horde of stage 9, and the land of stage
 * 10. It follows from the seed and the server's journal, by the rules. */
#ifndef SIM_WILDS_H
#define SIM_WILDS_H

#include "game/horde.h"
#include "netcode/peer.h"

/* A screen that is further behind than this has nothing in place. */
enum { HORDE_MEMORY_TICKS = 64 };

typedef struct {
    Horde now;
    Tick tick;
    Creature past[HORDE_MEMORY_TICKS][MAX_CREATURES]; /* by tick */
} TrueHorde;

typedef struct {
    Land land;
    Atlas atlas;
    Tick changed_at[CHUNK_COUNT];
    int64_t scars;
} TrueLand;

/* Each is NULL in a match that has none. */
typedef struct {
    TrueHorde *horde;
    TrueLand *land;
} Wilds;

/* Returns false if memory runs out. It must be closed either way. */
bool wilds_open(Wilds *wilds, const MatchConfig *match);
void wilds_close(Wilds *wilds);

/* Finishes the tick that `world` has just played, as the server's glue does. */
void wilds_step(Wilds *wilds, World *world, Events *events, const Annex *annex);

/* The creatures at `tick`, or NULL if it is yet to come or forgotten. */
const Creature *wilds_creatures_at(const Wilds *wilds, Tick tick);

#endif
