#include "game/chunk_digest.h"

#include "base/integers.h"

enum { PATCH_CELLS = CHUNK_CELLS / DIGEST_SIDE };

/* Fresh growth has a mean height of 128, and burnt growth one of 32. */
enum { BURNT_HEIGHT = 56 };

static uint16_t burnt_in_row(const uint8_t *first_cell) {
    uint16_t heights[CHUNK_CELLS] = {0};
    for (int32_t row = 0; row < PATCH_CELLS; row++) {
        for (int32_t column = 0; column < CHUNK_CELLS; column++) {
            heights[column] = (uint16_t)(heights[column] + first_cell[row * CHUNK_CELLS + column]);
        }
    }
    uint32_t burnt = 0;
    for (int32_t patch = 0; patch < DIGEST_SIDE; patch++) {
        int32_t sum = 0;
        for (int32_t column = 0; column < PATCH_CELLS; column++) {
            sum += heights[patch * PATCH_CELLS + column];
        }
        burnt |= (uint32_t)(sum < BURNT_HEIGHT * PATCH_CELLS * PATCH_CELLS) << patch;
    }
    return (uint16_t)burnt;
}

void chunked_terrain_digest(ChunkedTerrain *terrain, ChunkDigests *digests) {
    digests->count = 0;
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT && digests->count < MAX_DIGESTS; chunk++) {
        if (!terrain->has_changed[chunk]) {
            continue;
        }
        ChunkDigest *digest = &digests->list[digests->count];
        digest->hash = hash_bytes(HASH_START, terrain->cells[chunk], CHUNK_BYTES);
        for (size_t row = 0; row < DIGEST_SIDE; row++) {
            digest->burnt[row] =
                burnt_in_row(&terrain->cells[chunk][row * PATCH_CELLS * CHUNK_CELLS]);
        }
        digests->chunks[digests->count++] = chunk;
        terrain->has_changed[chunk] = false;
    }
}

void digest_table_add(DigestTable *digest_table, const ChunkDigests *digests) {
    for (uint8_t i = 0; i < digests->count; i++) {
        const uint16_t chunk = digests->chunks[i];
        digest_table->count = (uint16_t)(digest_table->count + !digest_table->has[chunk]);
        digest_table->has[chunk] = true;
        digest_table->digests[chunk] = digests->list[i];
    }
}

bool digest_table_has_nearby(const DigestTable *digest_table, Vec place) {
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        const Vec way = vec_sub(chunk_centre(chunk), place);
        if (!digest_table->has[chunk] && int_abs(way.x) <= NEARBY_DISTANCE &&
            int_abs(way.y) <= NEARBY_DISTANCE && vec_length(way) <= NEARBY_DISTANCE) {
            return false;
        }
    }
    return true;
}
