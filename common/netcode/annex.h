/* What the electives add to a peer's step. At a core stage all of it is empty. */
#ifndef NETCODE_ANNEX_H
#define NETCODE_ANNEX_H

#include "game/atlas.h"
#include "game/creature.h"
#include "game/world.h"

/* Stage 9: how much a server wants to tell one client of one creature. It is only for show. */
typedef struct {
    uint8_t priority; /* 0 for one that it has nothing to say about, and 255 at the most urgent */
    uint8_t period;   /* ticks between its last two updates, or 0 */
} Urgency;

/* Stage 10: a returning player is given these back, at the end of a tick. */
typedef struct {
    Tick tick;
    PlayerId player;
    uint8_t score, team;
} Homecoming;

/* Stage 12: a flash or a bang, and the tick that caused it. */
typedef struct {
    Tick tick;
    Event event;
} Spark;

typedef struct {
    uint8_t count;
    Spark list[MAX_EVENTS];
} Sparks;

/* Sparks past MAX_EVENTS in one step are left out. */
void sparks_add(Sparks *sparks, Tick tick, Event event);

/* Stage 10: a peer has no files, so its host takes a save from it, or gives it one, a block at a
 * time and in order. A step that has an errand does nothing else. */
enum { ERRAND_NONE, ERRAND_SAVE, ERRAND_LOAD };

typedef struct {
    uint8_t kind;
    uint16_t block;
    uint8_t bytes[CHUNK_BYTES]; /* in the input of a load, and in the output of a save */
} Errand;

typedef struct {
    SeenHorde horde;
    uint16_t urgency_count; /* 0 in a step in which the client in seat 0 was sent nothing */
    Urgency urgencies[MAX_CREATURES];

    Sketches sketches;
    uint8_t homecoming_count;
    Homecoming homecomings[MAX_PLAYERS];
    Errand errand;

    Sparks sparks;
} Annex;

void annex_clear(Annex *annex);
bool annex_is_empty(const Annex *annex);

/* Carries out the homecomings of the tick that `world` has just played. */
void annex_welcome(const Annex *annex, World *world);

#endif
