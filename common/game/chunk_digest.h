/* What a screen shows of the terrain, which is far less than the terrain itself: for each chunk, a
 * coarse picture to draw and a fingerprint for the referee. */
#ifndef GAME_CHUNK_DIGEST_H
#define GAME_CHUNK_DIGEST_H

#include "base/hash.h"
#include "game/chunked_terrain.h"

enum { DIGEST_SIDE = 16 };

typedef struct {
    Hash hash;
    uint16_t burnt[DIGEST_SIDE]; /* a row each; bit N is column N */
} ChunkDigest;

enum { MAX_DIGESTS = 64 };

/* The chunks that have changed in one step. */
typedef struct {
    uint8_t count;
    uint16_t chunks[MAX_DIGESTS];
    ChunkDigest list[MAX_DIGESTS];
} ChunkDigests;

/* Digests the chunks that have changed. Those that do not fit are left for the next call. */
void chunked_terrain_digest(ChunkedTerrain *terrain, ChunkDigests *digests);

/* All zeros has no chunk. */
typedef struct {
    uint16_t count;
    bool has[CHUNK_COUNT];
    ChunkDigest digests[CHUNK_COUNT];
} DigestTable;

void digest_table_add(DigestTable *digest_table, const ChunkDigests *digests);

/* A player can play once they have the terrain this far around their tank. */
enum { NEARBY_DISTANCE = 8 * TILE };

/* Whether it has every chunk whose centre is within NEARBY_DISTANCE of `place`. */
bool digest_table_has_nearby(const DigestTable *digest_table, Vec place);

#endif
