/* The ground of the wilds, for lab 10: three megabytes of undergrowth that every blast burns for
 * good. It is cut into square chunks, and a peer may have only some of them. It blocks nothing. */
#ifndef GAME_LAND_H
#define GAME_LAND_H

#include "game/event.h"
#include "game/map.h"

/* A cell is a byte: the height of what grows there. Chunks are numbered row by row. */
enum {
    CHUNK_SIDE = 4 * TILE,
    CHUNK_CELLS = 64, /* along a side */
    CHUNK_BYTES = CHUNK_CELLS * CHUNK_CELLS,
    CHUNK_COLUMNS = WILDS_WIDTH * TILE / CHUNK_SIDE,
    CHUNK_ROWS = WILDS_HEIGHT * TILE / CHUNK_SIDE,
    CHUNK_COUNT = CHUNK_COLUMNS * CHUNK_ROWS,
};

Vec chunk_centre(uint16_t chunk);

/* A round patch whose growth is cut to a quarter. Two scars give the same land in either order,
 * but one scar twice is not the same as once. */
typedef struct {
    Vec at;
    uint16_t radius;
} Scar;

/* Finds the scar that an event leaves. Returns false if it leaves none. */
bool scar_of_event(const Event *event, Scar *scar);

/* All zeros has no chunk. Change it only with the functions below. */
typedef struct {
    bool has[CHUNK_COUNT];
    bool has_changed[CHUNK_COUNT]; /* since land_survey last told of it */
    uint8_t cells[CHUNK_COUNT][CHUNK_BYTES];
} Land;

/* Makes every chunk, of random bytes. */
void land_grow(Land *land, uint32_t seed);

/* Adds a chunk, or replaces it. */
void land_put(Land *land, uint16_t chunk, const uint8_t bytes[CHUNK_BYTES]);

/* Burns whatever part of the scar lies in this chunk. Does nothing if the land lacks the chunk. */
void land_scar_chunk(Land *land, uint16_t chunk, Scar scar);

/* The same, for every chunk. */
void land_scar(Land *land, Scar scar);

#endif
