/* The terrain of the large map, for lab 10: three megabytes of undergrowth that every blast burns
 * for good. It blocks nothing. It is cut into square chunks, and a peer may have only some. */
#ifndef GAME_CHUNKED_TERRAIN_H
#define GAME_CHUNKED_TERRAIN_H

#include "game/event.h"
#include "game/map.h"

/* A cell is a byte: the height of what grows there. Chunks are numbered row by row. */
enum {
    CHUNK_SIDE = 4 * TILE,
    CHUNK_CELLS = 64, /* along a side */
    CHUNK_BYTES = CHUNK_CELLS * CHUNK_CELLS,
    CHUNK_COLUMNS = LARGE_MAP_WIDTH * TILE / CHUNK_SIDE,
    CHUNK_ROWS = LARGE_MAP_HEIGHT * TILE / CHUNK_SIDE,
    CHUNK_COUNT = CHUNK_COLUMNS * CHUNK_ROWS,
};

Vec chunk_centre(uint16_t chunk);

/* A round patch whose growth is cut to a quarter. Two edits give the same terrain in either order,
 * but applying one edit twice is not the same as once. */
typedef struct {
    Vec at;
    uint16_t radius;
} TerrainEdit;

/* Finds the edit that an event causes. Returns false if it causes none. */
bool terrain_edit_of_event(const Event *event, TerrainEdit *edit);

/* All zeros has no chunk. Change it only with the functions below. */
typedef struct {
    bool has[CHUNK_COUNT];
    bool has_changed[CHUNK_COUNT]; /* since chunked_terrain_digest last told of it */
    uint8_t cells[CHUNK_COUNT][CHUNK_BYTES];
} ChunkedTerrain;

/* Makes every chunk, of random bytes. */
void chunked_terrain_generate(ChunkedTerrain *terrain, uint32_t seed);

/* Adds a chunk, or replaces it. */
void chunked_terrain_put(ChunkedTerrain *terrain, uint16_t chunk, const uint8_t bytes[CHUNK_BYTES]);

/* Applies whatever part of the edit lies in this chunk. Does nothing if the chunk is missing. */
void chunked_terrain_apply_to_chunk(ChunkedTerrain *terrain, uint16_t chunk, TerrainEdit edit);

/* The same, for every chunk. */
void chunked_terrain_apply(ChunkedTerrain *terrain, TerrainEdit edit);

#endif
