#include "game/land.h"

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

bool scar_of_event(const Event *event, Scar *scar) {
    const uint16_t radius = event->other == PROJECTILE_GRENADE ? GRENADE_RADIUS : SHELL_RADIUS;
    *scar = (Scar){event->at, event->kind == EVENT_KILL ? WRECK_RADIUS : radius};
    return event->kind == EVENT_BLAST || event->kind == EVENT_KILL;
}

void land_grow(Land *land, uint32_t seed) {
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        Random random = random_stream(seed, chunk);
        for (uint8_t *cell = land->cells[chunk]; cell < land->cells[chunk] + CHUNK_BYTES;
             cell += 4) {
            const uint32_t bits = random_u32(&random);
            cell[0] = (uint8_t)bits;
            cell[1] = (uint8_t)(bits >> 8);
            cell[2] = (uint8_t)(bits >> 16);
            cell[3] = (uint8_t)(bits >> 24);
        }
        land->has[chunk] = true;
        land->has_changed[chunk] = true;
    }
}

void land_put(Land *land, uint16_t chunk, const uint8_t bytes[CHUNK_BYTES]) {
    assert(chunk < CHUNK_COUNT);
    memcpy(land->cells[chunk], bytes, CHUNK_BYTES);
    land->has[chunk] = true;
    land->has_changed[chunk] = true;
}

void land_scar_chunk(Land *land, uint16_t chunk, Scar scar) {
    assert(chunk < CHUNK_COUNT);
    const Vec offset = vec_sub(chunk_centre(chunk), scar.at);
    if (!land->has[chunk] ||
        int_max(int_abs(offset.x), int_abs(offset.y)) > CHUNK_SIDE / 2 + scar.radius) {
        return;
    }
    for (int32_t row = 0; row < CHUNK_CELLS; row++) {
        const int64_t down = offset.y + (row - CHUNK_CELLS / 2) * CELL_SIDE;
        for (int32_t column = 0; column < CHUNK_CELLS && int_abs(down) < scar.radius; column++) {
            const int64_t across = offset.x + (column - CHUNK_CELLS / 2) * CELL_SIDE;
            if (across * across + down * down < (int64_t)scar.radius * scar.radius) {
                land->cells[chunk][row * CHUNK_CELLS + column] /= 4;
                land->has_changed[chunk] = true;
            }
        }
    }
}

void land_scar(Land *land, Scar scar) {
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        land_scar_chunk(land, chunk, scar);
    }
}
