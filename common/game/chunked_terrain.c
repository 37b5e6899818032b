#include "game/chunked_terrain.h"

#include "base/integers.h"
#include "base/random.h"
#include "game/projectile.h"

#include <assert.h>
#include <string.h>

enum {
    CELL_SIDE = CHUNK_SIDE / CHUNK_CELLS,
    SHELL_RADIUS = 3 * TILE / 4,
    WRECK_RADIUS = 3 * TILE / 2,
    GRENADE_RADIUS = 5 * TILE / 2
};

Vec chunk_centre(uint16_t chunk) {
    return (Vec){chunk % CHUNK_COLUMNS * CHUNK_SIDE + CHUNK_SIDE / 2,
                 chunk / CHUNK_COLUMNS * CHUNK_SIDE + CHUNK_SIDE / 2};
}

bool terrain_edit_of_event(const Event *event, TerrainEdit *edit) {
    const uint16_t radius = event->other == PROJECTILE_GRENADE ? GRENADE_RADIUS : SHELL_RADIUS;
    *edit = (TerrainEdit){event->at, event->kind == EVENT_KILL ? WRECK_RADIUS : radius};
    return event->kind == EVENT_BLAST || event->kind == EVENT_KILL;
}

void chunked_terrain_generate(ChunkedTerrain *terrain, uint32_t seed) {
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        Random random = random_stream(seed, chunk);
        for (uint8_t *cell = terrain->cells[chunk]; cell < terrain->cells[chunk] + CHUNK_BYTES;
             cell += 4) {
            const uint32_t bits = random_u32(&random);
            cell[0] = (uint8_t)bits;
            cell[1] = (uint8_t)(bits >> 8);
            cell[2] = (uint8_t)(bits >> 16);
            cell[3] = (uint8_t)(bits >> 24);
        }
        terrain->has[chunk] = true;
        terrain->has_changed[chunk] = true;
    }
}

void chunked_terrain_put(ChunkedTerrain *terrain, uint16_t chunk,
                         const uint8_t bytes[CHUNK_BYTES]) {
    assert(chunk < CHUNK_COUNT);
    memcpy(terrain->cells[chunk], bytes, CHUNK_BYTES);
    terrain->has[chunk] = true;
    terrain->has_changed[chunk] = true;
}

void chunked_terrain_apply_to_chunk(ChunkedTerrain *terrain, uint16_t chunk, TerrainEdit edit) {
    assert(chunk < CHUNK_COUNT);
    const Vec offset = vec_sub(chunk_centre(chunk), edit.at);
    if (!terrain->has[chunk] ||
        int_max(int_abs(offset.x), int_abs(offset.y)) > CHUNK_SIDE / 2 + edit.radius) {
        return;
    }
    for (int32_t row = 0; row < CHUNK_CELLS; row++) {
        const int64_t down = offset.y + (row - CHUNK_CELLS / 2) * CELL_SIDE;
        for (int32_t column = 0; column < CHUNK_CELLS && int_abs(down) < edit.radius; column++) {
            const int64_t across = offset.x + (column - CHUNK_CELLS / 2) * CELL_SIDE;
            if (across * across + down * down < (int64_t)edit.radius * edit.radius) {
                terrain->cells[chunk][row * CHUNK_CELLS + column] /= 4;
                terrain->has_changed[chunk] = true;
            }
        }
    }
}

void chunked_terrain_apply(ChunkedTerrain *terrain, TerrainEdit edit) {
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        chunked_terrain_apply_to_chunk(terrain, chunk, edit);
    }
}
