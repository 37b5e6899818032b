/* What a screen shows of a world. */
#include "game/view.h"

#include "game/tests/arena.h"
#include "testing/expect.h"

static void a_view_shows_everything_as_of_the_worlds_tick(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 3);
    arena.world.pickups[4] = 100;
    arena_fire(&arena, 2, WEAPON_GRENADE, 0);
    View view;
    view_of_world(&view, &arena.world, 1);
    assert_int_equal(view.shown, players_first(3));
    assert_int_equal(view.pickups_taken, 1 << 4);
    assert_int_equal(view_own_tank(&view)->tank.position.x, at(10, 3).x);
    assert_int_equal(view_own_tank(&view)->when, 2 * TICK_US);
    assert_int_equal(view.projectile_count, 1);
    assert_int_equal(view.projectiles[0].owner, 2);
}

static void the_nearest_enemy_is_neither_a_friend_nor_dead(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){.teams = true}, 4);
    View view;
    view_of_world(&view, &arena.world, 0);
    assert_int_equal(view_nearest_enemy(&view), 1);
    view.tanks[1].tank.health = 0;
    assert_int_equal(view_nearest_enemy(&view), 3);
    view.match.rules.teams = false;
    assert_int_equal(view_nearest_enemy(&view), 2);
    view.self = NO_PLAYER;
    assert_int_equal(view_nearest_enemy(&view), NO_PLAYER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_shows_everything_as_of_the_worlds_tick),
        cmocka_unit_test(the_nearest_enemy_is_neither_a_friend_nor_dead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
