#include "game/map.h"

#include "base/integers.h"

#include <string.h>

// clang-format off

/* The large map is nine plots across and eight down, inside a verge and a wall. Tanks spawn in the
 * middle ones. */
#define TWICE(text) text text
#define LARGE_MAP_ROW(outer, inner) "#" TWICE(outer) TWICE(TWICE(inner)) inner TWICE(outer) "#"
#define LARGE_MAP_ALL(plot) LARGE_MAP_ROW(plot, plot)
#define LARGE_MAP_OPEN LARGE_MAP_ALL("..............")
#define LARGE_MAP_PLOTS(spawn) TWICE(LARGE_MAP_OPEN) TWICE(LARGE_MAP_ALL("..##..........")) \
    TWICE(TWICE(LARGE_MAP_OPEN)) LARGE_MAP_ROW("..............", spawn) TWICE(LARGE_MAP_OPEN)
#define LARGE_MAP_VERGE TWICE(LARGE_MAP_OPEN) LARGE_MAP_OPEN

static const char large_world[] =
    LARGE_MAP_ALL("##############") LARGE_MAP_VERGE
    TWICE(LARGE_MAP_PLOTS(".............."))
    TWICE(TWICE(LARGE_MAP_PLOTS(".........@....")))
    TWICE(LARGE_MAP_PLOTS(".............."))
    LARGE_MAP_VERGE LARGE_MAP_ALL("##############");
_Static_assert(sizeof large_world == LARGE_MAP_WIDTH * LARGE_MAP_HEIGHT + 1, "the plots fill the map");


static const Map maps[] = {
    /* Open ground with a little cover: long lines for the railgun. */
    [MAP_CROSSROADS] = {"crossroads", 40, 24,
        "########################################"
        "#......................................#"
        "#.@.......@..................@.......@.#"
        "#...............#......#...............#"
        "#....####.......#......#.......####....#"
        "#....#..........#......#..........#....#"
        "#....#..0...ab............cd...1..#....#"
        "#.@..................................@.#"
        "#.........@.....e......f.....@.........#"
        "#......g........................h......#"
        "#......i....###..........###....j......#"
        "#..................2...................#"
        "#...................5..................#"
        "#......k....###..........###....l......#"
        "#......m........................n......#"
        "#.........@.....o......p.....@.........#"
        "#.@..................................@.#"
        "#....#..4...qr............st...3..#....#"
        "#....#..........#......#..........#....#"
        "#....####.......#......#.......####....#"
        "#...............#......#...............#"
        "#.@.......@..................@.......@.#"
        "#......................................#"
        "########################################"},
    /* Aisles and corners: good for grenades. */
    [MAP_WAREHOUSE] = {"warehouse", 40, 24,
        "########################################"
        "#......................................#"
        "#.@......#....@..........@....#......@.#"
        "#........#....................#........#"
        "#...ab...#.......######.......#...cd...#"
        "#..........0................1..........#"
        "#......................................#"
        "###...####...ef..........gh...####...###"
        "#......................................#"
        "#.@......@......#......#......@......@.#"
        "#.....i.........#......#.........j.....#"
        "#.....k............2.............l.....#"
        "#.....m.............5............n.....#"
        "#.....o.........#......#.........p.....#"
        "#.@......@......#......#......@......@.#"
        "#......................................#"
        "###...####...qr..........st...####...###"
        "#......................................#"
        "#..........4................3..........#"
        "#...uv...#.......######.......#...wx...#"
        "#........#....................#........#"
        "#.@......#....@..........@....#......@.#"
        "#......................................#"
        "########################################"},
    /* A keep that holds every pick-up, with crates for gates. */
    [MAP_FORTRESS] = {"fortress", 40, 24,
        "########################################"
        "#......................................#"
        "#.@.....@......@........@......@.....@.#"
        "#......................................#"
        "#...##............................##...#"
        "#...##.....######ab..cd######.....##...#"
        "#..........#................#..........#"
        "#..........#..0..........1..#..........#"
        "#.@...ef...#................#...gh...@.#"
        "#..........#.....#....#.....#..........#"
        "#..........i................j..........#"
        "#..........k.......2........l..........#"
        "#..........m........5.......n..........#"
        "#..........o................p..........#"
        "#..........#.....#....#.....#..........#"
        "#.@...qr...#................#...st...@.#"
        "#..........#..4..........3..#..........#"
        "#..........#................#..........#"
        "#...##.....######uv..wx######.....##...#"
        "#...##............................##...#"
        "#......................................#"
        "#.@.....@......@........@......@.....@.#"
        "#......................................#"
        "########################################"},
    /* Nothing stands between any two tanks, so that scripted shots always get there. */
    [MAP_RANGE] = {"range", 32, 20,
        "################################"
        "#ab..........................cd#"
        "#e............................f#"
        "#..............................#"
        "#.....@.....@......@.....@.....#"
        "#..............................#"
        "#........0............1........#"
        "#.....@.....@......@.....@.....#"
        "#..............................#"
        "#..............2...............#"
        "#...............5..............#"
        "#..............................#"
        "#.....@.....@......@.....@.....#"
        "#........4............3........#"
        "#..............................#"
        "#.....@.....@......@.....@.....#"
        "#..............................#"
        "#g............................h#"
        "#ij..........................kl#"
        "################################"},

    /* A lane for each tank. The wall hides one end of B's from A, and the crate is in A's way. */
    [MAP_YARD] = {"yard", 20, 11,
        "####################"
        "#..................#"
        "#.B................#"
        "#..................#"
        "#...........#####..#"
        "#..................#"
        "#................@.#"
        "#..................#"
        "#....A.......z.....#"
        "#..................#"
        "####################"},

    [MAP_LARGE] = {"wilds", LARGE_MAP_WIDTH, LARGE_MAP_HEIGHT, large_world},
};
// clang-format on

const Map *map_get(uint8_t number) {
    return &maps[number < COUNT_OF(maps) ? number : 0];
}

int32_t map_index_at(const Map *map, Vec point) {
    /* Without its sign, a negative coordinate is far beyond the other edge. */
    const int32_t column = (int32_t)((uint32_t)point.x / TILE);
    const int32_t row = (int32_t)((uint32_t)point.y / TILE);
    return column < map->width && row < map->height ? row * map->width + column : 0;
}

Vec map_tile_centre(const Map *map, int32_t index) {
    return (Vec){index % map->width * TILE + TILE / 2, index / map->width * TILE + TILE / 2};
}

bool map_find(const Map *map, char symbol, Vec *centre) {
    const char *tile = strchr(map->tiles, symbol);
    if (tile == NULL) {
        return false;
    }
    *centre = map_tile_centre(map, (int32_t)(tile - map->tiles));
    return true;
}

static CrateSet standing_crate(Terrain terrain, char tile) {
    const bool is_crate = tile >= 'a' && tile <= 'z';
    return is_crate ? (UINT32_C(1) << (tile - 'a')) & ~terrain.destroyed : 0;
}

CrateSet terrain_crate_at(Terrain terrain, Vec point) {
    return standing_crate(terrain, terrain.map->tiles[map_index_at(terrain.map, point)]);
}

bool terrain_blocks_tile(Terrain terrain, int32_t index) {
    const char tile = terrain.map->tiles[index];
    return tile != '.' && (tile == '#' || standing_crate(terrain, tile) != 0);
}

bool terrain_blocks(Terrain terrain, Vec point) {
    return terrain_blocks_tile(terrain, map_index_at(terrain.map, point));
}

/* Most points are on open ground, and this test is small enough to be inlined. */
static inline bool blocks(Terrain terrain, Vec point) {
    const int32_t index = map_index_at(terrain.map, point);
    return terrain.map->tiles[index] != '.' && terrain_blocks_tile(terrain, index);
}

bool terrain_blocks_corners(Terrain terrain, Vec centre, int32_t half) {
    const Vec low = {centre.x - half, centre.y - half};
    const Vec high = {centre.x + half, centre.y + half};
    return blocks(terrain, low) || blocks(terrain, (Vec){high.x, low.y}) ||
           blocks(terrain, (Vec){low.x, high.y}) || blocks(terrain, high);
}

int32_t terrain_reach(Terrain terrain, Vec from, Angle direction, int32_t range) {
    enum { STRIDE = TILE / 8, PRECISION = 64 * TILE };
    const Vec ray = vec_from_angle(direction, PRECISION);
    for (int32_t reach = 0; reach < range; reach += STRIDE) {
        const Vec offset = {(int32_t)((int64_t)ray.x * reach / PRECISION),
                            (int32_t)((int64_t)ray.y * reach / PRECISION)};
        if (blocks(terrain, vec_add(from, offset))) {
            return reach;
        }
    }
    return range;
}

bool terrain_is_clear(Terrain terrain, Vec from, Vec to) {
    const int32_t distance = vec_distance(from, to);
    return terrain_reach(terrain, from, vec_angle(vec_sub(to, from)), distance) == distance;
}
