/* How a tank drives, and where it can be hit. */
#include "game/tank.h"

#include "game/tests/arena.h"
#include "testing/expect.h"

static void drive(Tank *tank, Command command, int ticks) {
    for (int i = 0; i < ticks; i++) {
        tank_drive(tank, command, (Terrain){map_get(MAP_RANGE), 0});
    }
}

static void a_tank_gathers_speed_and_coasts_to_a_stop(void **state) {
    (void)state;
    Tank tank = {.position = at(5, 8)};
    drive(&tank, (Command){.drive = STICK_FULL}, 3);
    assert_int_equal(tank.position.x, at(5, 8).x + 3 + 6 + 9);
    drive(&tank, (Command){.drive = STICK_FULL}, 20);
    assert_int_equal(tank.velocity.x, TANK_TOP_SPEED);
    drive(&tank, (Command){.drive = -STICK_FULL / 2}, 20);
    assert_int_equal(tank.velocity.x, -TANK_TOP_SPEED / 2);
    drive(&tank, (Command){0}, 6);
    assert_int_equal(tank.velocity.x, 0);
    assert_int_equal(tank.position.y, at(5, 8).y);
}

static void hull_and_turret_turn_separately(void **state) {
    (void)state;
    Tank tank = {.position = at(5, 8)};
    drive(&tank, (Command){.turn = -STICK_FULL, .aim = 700}, 2);
    assert_int_equal(tank.hull, FULL_TURN - 96);
    assert_int_equal(tank.turret, 700);
}

static void a_tank_that_meets_a_wall_at_a_slant_slides_along_it(void **state) {
    (void)state;
    Tank tank = {.position = at(30, 4), .hull = FULL_TURN / 8};
    drive(&tank, (Command){.drive = STICK_FULL}, 60);
    assert_int_equal(tank.position.x, 31 * TILE - TANK_HALF_WIDTH - 1);
    assert_int_equal(tank.velocity.x, 0);
    assert_int_equal(tank.velocity.y, 23);
}

static void tanks_that_meet_head_on_do_not_pass_through_each_other(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 2);
    arena.world.tanks[1].hull = HALF_TURN;
    arena.input.commands[0].drive = STICK_FULL;
    arena.input.commands[1].drive = STICK_FULL;
    arena_play(&arena, 120);
    const Vec apart = vec_sub(arena.world.tanks[1].position, arena.world.tanks[0].position);
    assert_int_in_range(apart.x, TILE / 2, TILE);
}

static void the_hull_that_shots_hit_turns_with_the_tank(void **state) {
    (void)state;
    const Tank tank = {.position = {1000, 1000}, .hull = QUARTER_TURN};
    assert_true(tank_covers(&tank, (Vec){1000 + TANK_HALF_WIDTH, 1000 + TANK_HALF_LENGTH}));
    assert_false(tank_covers(&tank, (Vec){1001 + TANK_HALF_WIDTH, 1000}));
    assert_false(tank_covers(&tank, (Vec){1000, 999 - TANK_HALF_LENGTH}));
}

static void a_ray_hits_what_is_ahead_of_it_within_the_margin(void **state) {
    (void)state;
    const Tank tank = {.position = {1000, 1000}};
    const Vec just_wide = {0, 1005 + TANK_HALF_WIDTH};
    int32_t distance = 0;
    assert_true(tank_ray_hit(&tank, (Vec){0, 1000}, 0, 0, &distance));
    assert_int_equal(distance, 1000 - TANK_HALF_LENGTH);
    assert_false(tank_ray_hit(&tank, (Vec){0, 1000}, HALF_TURN, 0, &distance));
    assert_false(tank_ray_hit(&tank, just_wide, 0, 4, &distance));
    assert_true(tank_ray_hit(&tank, just_wide, 0, 5, &distance));
    assert_true(tank_ray_hit(&tank, tank.position, 77, 0, &distance));
    assert_int_equal(distance, 0);
}

static void only_what_controls_can_give_is_a_legal_command(void **state) {
    (void)state;
    const Command utmost = {
        .drive = -4, .turn = 4, .aim = 4095, .weapon = 2, .team = 1, .map = MAP_COUNT};
    const Command beyond[] = {{.drive = 5},  {.drive = -5}, {.turn = 5}, {.turn = -5},
                              {.aim = 4096}, {.weapon = 3}, {.team = 2}, {.map = MAP_COUNT + 1}};
    assert_true(command_is_legal(utmost));
    for (size_t i = 0; i < sizeof beyond / sizeof beyond[0]; i++) {
        expect(!command_is_legal(beyond[i]), "command %zu passed for legal", i);
        assert_false(command_equal(beyond[i], (Command){0}));
    }
}

static void a_held_command_keeps_the_keys_and_drops_the_shot(void **state) {
    (void)state;
    const Command held = command_held((Command){.drive = 2, .aim = 9, .fire = true});
    assert_true(command_equal(held, (Command){.drive = 2, .aim = 9}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tank_gathers_speed_and_coasts_to_a_stop),
        cmocka_unit_test(hull_and_turret_turn_separately),
        cmocka_unit_test(a_tank_that_meets_a_wall_at_a_slant_slides_along_it),
        cmocka_unit_test(tanks_that_meet_head_on_do_not_pass_through_each_other),
        cmocka_unit_test(the_hull_that_shots_hit_turns_with_the_tank),
        cmocka_unit_test(a_ray_hits_what_is_ahead_of_it_within_the_margin),
        cmocka_unit_test(only_what_controls_can_give_is_a_legal_command),
        cmocka_unit_test(a_held_command_keeps_the_keys_and_drops_the_shot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
