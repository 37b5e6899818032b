/* Repairs and ammunition. */
#include "game/pickup.h"

#include "game/tests/arena.h"
#include "testing/expect.h"

static void stand_on(Arena *arena, PlayerId player, uint8_t pickup) {
    assert_true(pickup_place(map_get(MAP_RANGE), pickup, &arena->world.tanks[player].position));
    arena_play(arena, 1);
}

static void a_repair_gives_half_of_full_health_and_never_more_than_full(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 1);
    arena.world.tanks[0].health = 10;
    stand_on(&arena, 0, PICKUP_REPAIR);
    assert_int_equal(arena.world.tanks[0].health, 60);
    stand_on(&arena, 0, PICKUP_REPAIR + PICKUP_KINDS);
    assert_int_equal(arena.world.tanks[0].health, 100);
}

static void ammunition_comes_in_threes_up_to_seven(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 1);
    const Tank *tank = &arena.world.tanks[0];
    stand_on(&arena, 0, PICKUP_GRENADES);
    assert_int_equal(tank->grenades, 5);
    assert_int_equal(tank->slugs, 2);
    stand_on(&arena, 0, PICKUP_GRENADES + PICKUP_KINDS);
    assert_int_equal(tank->grenades, 7);
    stand_on(&arena, 0, PICKUP_SLUGS);
    assert_int_equal(tank->slugs, 5);
}

static void a_tank_that_is_whole_or_dead_leaves_a_repair_lying(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 2);
    arena.world.tanks[1].health = 0;
    arena.world.tanks[1].respawn = 10;
    stand_on(&arena, 0, PICKUP_REPAIR);
    stand_on(&arena, 1, PICKUP_REPAIR);
    assert_int_equal(arena.counts[EVENT_PICKUP], 0);
    assert_int_equal(arena.world.pickups[PICKUP_REPAIR], 0);
}

static void only_one_of_two_tanks_gets_it_and_it_is_back_in_ten_seconds(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 2);
    arena.world.tanks[0].position = vec_add(at(22, 6), (Vec){-200, 0});
    arena.world.tanks[1].position = vec_add(at(22, 6), (Vec){200, 0});
    arena_play(&arena, 1);
    assert_int_equal(arena.world.tanks[0].grenades + arena.world.tanks[1].grenades, 2 + 2 + 3);
    assert_int_equal(arena.events.list[0].other, PICKUP_GRENADES);
    arena_play(&arena, 10 * TICKS_PER_SECOND);
    assert_int_equal(arena.counts[EVENT_PICKUP], 1);
    arena_play(&arena, 1);
    assert_int_equal(arena.counts[EVENT_PICKUP], 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repair_gives_half_of_full_health_and_never_more_than_full),
        cmocka_unit_test(ammunition_comes_in_threes_up_to_seven),
        cmocka_unit_test(a_tank_that_is_whole_or_dead_leaves_a_repair_lying),
        cmocka_unit_test(only_one_of_two_tanks_gets_it_and_it_is_back_in_ten_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
