#include "game/route.h"

#include "game/tank.h"

#include <string.h>

enum { LOOK_AHEAD_TILES = 5, NEIGHBOURS = 4 };

/* Every map has a wall all round it, so a tile that is free has all four neighbours. */
static int32_t neighbour(const Map *map, int32_t tile, int32_t side) {
    const int32_t offsets[NEIGHBOURS] = {1, map->width, -1, -map->width};
    return tile + offsets[side];
}

static bool is_free(Terrain terrain, int32_t tile) {
    return !terrain_blocks_tile(terrain, tile);
}

/* A breadth-first search, a ring of tiles at a time. A tile that it does not reach has UINT16_MAX.
 */
void route_plan(Route *route, Terrain terrain, Vec goal) {
    const int32_t tile_count = terrain.map->width * terrain.map->height;
    memset(route->steps, 0xff, (size_t)tile_count * sizeof route->steps[0]);
    int32_t queue[MAP_MAX_TILES];
    queue[0] = map_index_at(terrain.map, goal);
    if (!is_free(terrain, queue[0])) {
        return;
    }
    bool is_unvisited[MAP_MAX_TILES] = {0};
    for (int32_t tile = 0; tile < tile_count; tile++) {
        is_unvisited[tile] = terrain.map->tiles[tile] == '.' || is_free(terrain, tile);
    }
    is_unvisited[queue[0]] = false;
    for (int32_t head = 0, tail = 1, steps = 0; head < tail; steps++) {
        for (const int32_t ring_end = tail; head < ring_end; head++) {
            const int32_t tile = queue[head];
            route->steps[tile] = (uint16_t)steps;
            /* Every neighbour is stored but only a new one is kept, which avoids a branch. */
            for (int32_t side = 0; side < NEIGHBOURS; side++) {
                const int32_t next = neighbour(terrain.map, tile, side);
                queue[tail] = next;
                tail += is_unvisited[next];
                is_unvisited[next] = false;
            }
        }
    }
}

/* Of two ways that are equally good, the first from `first_side` on is taken. */
static int32_t downhill(const Route *route, const Map *map, int32_t tile, int32_t first_side) {
    for (int32_t side = first_side; side < first_side + NEIGHBOURS; side++) {
        const int32_t next = neighbour(map, tile, side % NEIGHBOURS);
        if (route->steps[next] < route->steps[tile]) {
            return next;
        }
    }
    return tile;
}

static bool is_wide_enough(Terrain terrain, Vec from, Vec to) {
    const Angle sideways = angle_wrap(vec_angle(vec_sub(to, from)) + QUARTER_TURN);
    const Vec edge = vec_from_angle(sideways, TANK_HALF_WIDTH);
    return terrain_is_clear(terrain, vec_add(from, edge), vec_add(to, edge)) &&
           terrain_is_clear(terrain, vec_sub(from, edge), vec_sub(to, edge));
}

Vec route_waypoint(const Route *route, Terrain terrain, Vec from) {
    int32_t tile = map_index_at(terrain.map, from);
    Vec waypoint = from;
    for (int32_t ahead = 0; ahead < LOOK_AHEAD_TILES && is_free(terrain, tile); ahead++) {
        /* Favouring each axis in turn makes the way a diagonal, where the ground is open. */
        tile = downhill(route, terrain.map, tile, ahead);
        const Vec centre = map_tile_centre(terrain.map, tile);
        if (ahead > 0 && !is_wide_enough(terrain, from, centre)) {
            break;
        }
        waypoint = centre;
    }
    return waypoint;
}
