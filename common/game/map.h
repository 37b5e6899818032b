/* The arenas, and what stands in the way on them. */
#ifndef GAME_MAP_H
#define GAME_MAP_H

#include "game/geometry.h"

#include <stdbool.h>

enum { MAP_CROSSROADS, MAP_WAREHOUSE, MAP_FORTRESS, MAP_RANGE, MAP_COUNT };

/* A small stage for two tanks, for lectures. A lobby cannot choose it. */
enum { MAP_YARD = MAP_COUNT };
/* The large map of labs 9 and 10. A screen shows only a part of it, and a lobby cannot choose it.
 */
enum { MAP_LARGE = MAP_YARD + 1, LARGE_MAP_WIDTH = 128, LARGE_MAP_HEIGHT = 96 };

enum { MAP_MAX_TILES = LARGE_MAP_WIDTH * LARGE_MAP_HEIGHT, MAX_CRATES = 26, MAX_PICKUPS = 6 };

/* `tiles` is the rows, one after another: '#' is a wall, '.' floor, '@' a place to spawn, a small
 * letter a crate ('a' is crate 0) and a digit a pick-up. Player 0 always spawns on an 'A' if there
 * is one, facing east, and player 1 on a 'B'. */
typedef struct {
    const char *name;
    int32_t width, height;
    const char *tiles;
} Map;

/* Bit N is set once crate N has been destroyed. */
typedef uint32_t CrateSet;

/* A map as it stands now. */
typedef struct {
    const Map *map;
    CrateSet destroyed;
} Terrain;

/* The map with this number. A number that is out of range gives the first map. */
const Map *map_get(uint8_t number);

/* The index in `tiles` of the tile under `point`. Everywhere outside the map is tile 0, a wall. */
int32_t map_index_at(const Map *map, Vec point);

Vec map_tile_centre(const Map *map, int32_t index);

/* Finds the centre of the first tile that holds `symbol`. Returns false if none does. */
bool map_find(const Map *map, char symbol, Vec *centre);

/* The crate that stands at `point`, as a set of one, or the empty set. */
CrateSet terrain_crate_at(Terrain terrain, Vec point);

/* Whether `point` is inside a wall or a standing crate. */
bool terrain_blocks(Terrain terrain, Vec point);

/* The same for a tile, by its index. */
bool terrain_blocks_tile(Terrain terrain, int32_t index);

/* How far a ray gets before it is blocked, to within 1/8 of a tile, and at most `range`. */
int32_t terrain_reach(Terrain terrain, Vec from, Angle direction, int32_t range);

/* Whether nothing stands between two points. */
bool terrain_is_clear(Terrain terrain, Vec from, Vec to);

/* Whether any corner of a square is blocked. `half` is half of its side. */
bool terrain_blocks_corners(Terrain terrain, Vec centre, int32_t half);

#endif
