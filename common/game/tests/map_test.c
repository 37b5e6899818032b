/* The maps, what blocks the way on them, and routes round it. */
#include "game/map.h"

#include "game/pickup.h"
#include "game/route.h"
#include "game/tests/arena.h"
#include "testing/expect.h"

#include <string.h>

static int count_of(const Map *map, int symbol) {
    int count = 0;
    for (const char *tile = map->tiles; *tile != '\0'; tile++) {
        count += *tile == symbol;
    }
    return count;
}

static void every_map_is_a_rectangle_with_a_wall_all_round(void **state) {
    (void)state;
    for (uint8_t number = 0; number <= MAP_YARD; number++) {
        const Map *map = map_get(number);
        assert_int_equal(strlen(map->tiles), map->width * map->height);
        assert_true(map->width * map->height <= MAP_MAX_TILES);
        for (int32_t tile = 0; tile < map->width * map->height; tile++) {
            const bool is_edge = tile < map->width || tile / map->width == map->height - 1 ||
                                 (tile + 1) % map->width <= 1;
            expect(!is_edge || map->tiles[tile] == '#', "%s is open at tile %d", map->name, tile);
        }
    }
}

static void every_map_has_a_place_for_each_player_and_names_nothing_twice(void **state) {
    (void)state;
    for (uint8_t number = 0; number < MAP_COUNT; number++) {
        const Map *map = map_get(number);
        assert_true(count_of(map, '@') >= MAX_PLAYERS);
        for (int pickup = 0; pickup < MAX_PICKUPS; pickup++) {
            assert_int_equal(count_of(map, '0' + pickup), 1);
        }
        for (int crate = 0; crate < MAX_CRATES; crate++) {
            assert_int_in_range(count_of(map, 'a' + crate), 0, 1);
        }
    }
}

static void a_map_number_out_of_range_gives_the_first_map(void **state) {
    (void)state;
    assert_ptr_equal(map_get(MAP_LARGE + 1), map_get(0));
}

static void everywhere_outside_the_map_is_wall(void **state) {
    (void)state;
    const Terrain terrain = {map_get(MAP_RANGE), 0};
    assert_false(terrain_blocks(terrain, at(5, 5)));
    assert_true(terrain_blocks(terrain, at(-5, 5)));
    assert_true(terrain_blocks(terrain, at(37, 5)));
    assert_true(terrain_blocks(terrain, at(5, 20)));
    assert_true(terrain_blocks(terrain, (Vec){INT32_MAX, INT32_MIN}));
}

static void a_crate_blocks_a_ray_until_it_is_destroyed(void **state) {
    (void)state;
    Terrain terrain = {map_get(MAP_RANGE), 0};
    assert_int_equal(terrain_crate_at(terrain, at(2, 1)), 1 << ('b' - 'a'));
    assert_int_in_range(terrain_reach(terrain, at(6, 1), HALF_TURN, 9 * TILE), 896, 896 + TILE / 8);
    assert_int_equal(terrain_reach(terrain, at(6, 1), HALF_TURN, 100), 100);
    assert_false(terrain_is_clear(terrain, at(6, 1), at(2, 1)));

    terrain.destroyed = terrain_crate_at(terrain, at(2, 1));
    assert_true(terrain_is_clear(terrain, at(6, 1), at(2, 1)));
    assert_false(terrain_is_clear(terrain, at(6, 1), at(1, 1)));
}

static void a_route_leads_from_every_free_tile_to_the_middle_pick_up(void **state) {
    (void)state;
    for (uint8_t number = 0; number < MAP_COUNT; number++) {
        const Terrain terrain = {map_get(number), 0};
        Vec goal = {0};
        Route route;
        assert_true(pickup_place(terrain.map, 2, &goal));
        route_plan(&route, terrain, goal);
        for (int32_t tile = 0; terrain.map->tiles[tile] != '\0'; tile++) {
            const Vec from = map_tile_centre(terrain.map, tile);
            if (!terrain_blocks(terrain, from) && vec_distance(from, goal) > 0) {
                const Vec next = route_waypoint(&route, terrain, from);
                assert_true(route.steps[map_index_at(terrain.map, next)] < route.steps[tile]);
                assert_true(terrain_is_clear(terrain, from, next));
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_map_is_a_rectangle_with_a_wall_all_round),
        cmocka_unit_test(every_map_has_a_place_for_each_player_and_names_nothing_twice),
        cmocka_unit_test(a_map_number_out_of_range_gives_the_first_map),
        cmocka_unit_test(everywhere_outside_the_map_is_wall),
        cmocka_unit_test(a_crate_blocks_a_ray_until_it_is_destroyed),
        cmocka_unit_test(a_route_leads_from_every_free_tile_to_the_middle_pick_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
