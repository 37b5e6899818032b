#include "game/atlas.h"

#include "base/integers.h"

enum { PATCH_CELLS = CHUNK_CELLS / SKETCH_SIDE };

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
    for (int32_t patch = 0; patch < SKETCH_SIDE; patch++) {
        int32_t sum = 0;
        for (int32_t column = 0; column < PATCH_CELLS; column++) {
            sum += heights[patch * PATCH_CELLS + column];
        }
        burnt |= (uint32_t)(sum < BURNT_HEIGHT * PATCH_CELLS * PATCH_CELLS) << patch;
    }
    return (uint16_t)burnt;
}

void land_survey(Land *land, Sketches *sketches) {
    sketches->count = 0;
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT && sketches->count < MAX_SKETCHES; chunk++) {
        if (!land->has_changed[chunk]) {
            continue;
        }
        Sketch *sketch = &sketches->list[sketches->count];
        sketch->hash = hash_bytes(HASH_START, land->cells[chunk], CHUNK_BYTES);
        for (size_t row = 0; row < SKETCH_SIDE; row++) {
            sketch->burnt[row] = burnt_in_row(&land->cells[chunk][row * PATCH_CELLS * CHUNK_CELLS]);
        }
        sketches->chunks[sketches->count++] = chunk;
        land->has_changed[chunk] = false;
    }
}

void atlas_add(Atlas *atlas, const Sketches *sketches) {
    for (uint8_t i = 0; i < sketches->count; i++) {
        const uint16_t chunk = sketches->chunks[i];
        atlas->count = (uint16_t)(atlas->count + !atlas->has[chunk]);
        atlas->has[chunk] = true;
        atlas->sketches[chunk] = sketches->list[i];
    }
}

bool atlas_has_nearby(const Atlas *atlas, Vec place) {
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        const Vec way = vec_sub(chunk_centre(chunk), place);
        if (!atlas->has[chunk] && int_abs(way.x) <= NEARBY_DISTANCE &&
            int_abs(way.y) <= NEARBY_DISTANCE && vec_length(way) <= NEARBY_DISTANCE) {
            return false;
        }
    }
    return true;
}
