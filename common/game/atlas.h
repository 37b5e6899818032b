/* What a screen shows of the land, which is far less than the land itself: for each chunk, a coarse
 * picture to draw and a fingerprint for the referee. */
#ifndef GAME_ATLAS_H
#define GAME_ATLAS_H

#include "base/hash.h"
#include "game/land.h"

enum { SKETCH_SIDE = 16 };

typedef struct {
    Hash hash;
    uint16_t burnt[SKETCH_SIDE]; /* a row each; bit N is column N */
} Sketch;

enum { MAX_SKETCHES = 64 };

/* The chunks that have changed in one step. */
typedef struct {
    uint8_t count;
    uint16_t chunks[MAX_SKETCHES];
    Sketch list[MAX_SKETCHES];
} Sketches;

/* Sketches the chunks that have changed. Those that do not fit are left for the next call. */
void land_survey(Land *land, Sketches *sketches);

/* All zeros has no chunk. */
typedef struct {
    uint16_t count;
    bool has[CHUNK_COUNT];
    Sketch sketches[CHUNK_COUNT];
} Atlas;

void atlas_add(Atlas *atlas, const Sketches *sketches);

/* A player can play once they have the ground this far round their tank. */
enum { NEARBY_DISTANCE = 8 * TILE };

/* Whether it has every chunk whose centre is within NEARBY_DISTANCE of `place`. */
bool atlas_has_nearby(const Atlas *atlas, Vec place);

#endif
