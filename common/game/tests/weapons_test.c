/* The shell, the grenade and the railgun. */
#include "game/tests/arena.h"
#include "testing/expect.h"

static uint8_t health(const Arena *arena, PlayerId player) {
    return arena->world.tanks[player].health;
}

static const Projectile *first_shot(const Arena *arena) {
    return &arena->world.projectiles[projectile_slot(0, 1)];
}

/* Sets off a grenade of player 0's. */
static void explode_at(Arena *arena, Vec place) {
    arena->world.projectiles[0] =
        (Projectile){.position = place, .kind = PROJECTILE_GRENADE, .fuse = 1};
    arena_play(arena, 1);
}

static void
a_shell_flies_straight_and_takes_a_quarter_from_the_first_tank_in_its_way(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 3);
    arena_fire(&arena, 0, WEAPON_SHELL, 0);
    arena_play(&arena, 10);
    assert_int_equal(first_shot(&arena)->position.x, at(5, 3).x + 11 * SHELL_SPEED);
    assert_int_equal(health(&arena, 1), 100);

    arena_play(&arena, 1);
    assert_int_equal(health(&arena, 1), 75);
    assert_int_equal(first_shot(&arena)->kind, PROJECTILE_NONE);
    arena_play(&arena, SHELL_TICKS);
    assert_int_equal(health(&arena, 0), 100);
    assert_int_equal(health(&arena, 2), 100);
}

static void a_shell_that_meets_nothing_ends_with_its_fuse(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 1);
    arena.world.tanks[0].position = at(1, 8);
    arena_fire(&arena, 0, WEAPON_SHELL, 0);
    arena_play(&arena, SHELL_TICKS - 2);
    assert_int_equal(arena.counts[EVENT_BLAST], 0);
    arena_play(&arena, 1);
    assert_int_equal(arena.counts[EVENT_BLAST], 1);
}

static void a_shell_breaks_one_crate_and_the_crate_stays_destroyed(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 1);
    arena.world.tanks[0].position = at(6, 1);
    arena_fire(&arena, 0, WEAPON_SHELL, HALF_TURN);
    arena_play(&arena, 60 * TICKS_PER_SECOND);
    assert_int_equal(arena.world.destroyed, 1 << ('b' - 'a'));

    arena.input.commands[0].drive = -STICK_FULL;
    arena_play(&arena, 2 * TICKS_PER_SECOND);
    assert_int_equal(arena.world.tanks[0].position.x, 2 * TILE + TANK_HALF_WIDTH);
}

static void a_held_trigger_fires_again_once_each_weapon_has_reloaded(void **state) {
    (void)state;
    const int reloads[WEAPON_COUNT] = {20, 40, 50};
    for (uint8_t weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        Arena arena = arena_in_a_row((Rules){0}, 1);
        arena.input.commands[0] = (Command){.fire = true, .weapon = weapon};
        arena_play(&arena, 1 + reloads[weapon]);
        assert_int_equal(arena.world.tanks[0].shots, 1);
        arena_play(&arena, 1);
        assert_int_equal(arena.world.tanks[0].shots, 2);
    }
}

static uint32_t shots_in_200_ticks(Rules rules, uint8_t weapon) {
    Arena arena = arena_in_a_row(rules, 1);
    arena.input.commands[0] = (Command){.fire = true, .weapon = weapon};
    arena_play(&arena, 200);
    return arena.counts[EVENT_SHOT];
}

static void grenades_and_slugs_run_out_unless_ammunition_is_endless(void **state) {
    (void)state;
    assert_int_equal(shots_in_200_ticks((Rules){0}, WEAPON_SHELL), 10);
    assert_int_equal(shots_in_200_ticks((Rules){0}, WEAPON_GRENADE), 2);
    assert_int_equal(shots_in_200_ticks((Rules){0}, WEAPON_RAILGUN), 2);
    assert_int_equal(shots_in_200_ticks((Rules){.endless_ammo = true}, WEAPON_GRENADE), 5);
    assert_int_equal(shots_in_200_ticks((Rules){.endless_ammo = true}, WEAPON_RAILGUN), 4);
    assert_int_equal(shots_in_200_ticks((Rules){.endless_ammo = true}, WEAPON_COUNT), 0);
}

static void a_grenade_passes_over_tanks_and_goes_off_when_its_fuse_ends(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 3);
    arena.world.tanks[2].position.x = at(5, 3).x + GRENADE_TICKS * GRENADE_SPEED;
    arena_fire(&arena, 0, WEAPON_GRENADE, 0);
    arena_play(&arena, GRENADE_TICKS - 2);
    assert_int_equal(arena.counts[EVENT_HIT], 0);
    arena_play(&arena, 1);
    assert_int_equal(health(&arena, 1), 100);
    assert_int_equal(health(&arena, 2), 20);
}

static void a_grenade_bounces_off_a_wall_and_can_come_back_to_hurt_its_owner(void **state) {
    (void)state;
    enum { OUT = GRENADE_TICKS / 2 };
    Arena arena = arena_in_a_row((Rules){0}, 1);
    arena.world.tanks[0].position.x = 31 * TILE - 1 - OUT * GRENADE_SPEED;
    arena_fire(&arena, 0, WEAPON_GRENADE, 0);
    arena_play(&arena, OUT);
    assert_int_equal(first_shot(&arena)->position.x, 31 * TILE - 1);
    assert_int_equal(first_shot(&arena)->velocity.x, -GRENADE_SPEED);
    arena_play(&arena, OUT);
    assert_int_equal(health(&arena, 0), 20);
}

static void a_slanting_grenade_keeps_its_speed_along_the_wall(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 1);
    arena_fire(&arena, 0, WEAPON_GRENADE, 7 * FULL_TURN / 8);
    assert_int_equal(first_shot(&arena)->velocity.y, -31);
    arena_play(&arena, 30);
    assert_int_equal(first_shot(&arena)->velocity.y, 31);
    assert_int_equal(first_shot(&arena)->position.x, at(5, 3).x + 31 * 31);
}

static void a_blast_fades_to_nothing_over_three_tiles(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 3);
    arena.world.tanks[1].position = vec_add(at(20, 16), (Vec){3 * TILE / 2, 0});
    arena.world.tanks[2].position = at(17, 16);
    explode_at(&arena, at(20, 16));
    assert_int_equal(health(&arena, 1), 60);
    assert_int_equal(health(&arena, 2), 100);
}

static void a_blast_breaks_the_crates_next_to_it(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 1);
    explode_at(&arena, at(3, 2));
    assert_int_equal(arena.world.destroyed, 1 << ('b' - 'a'));
    explode_at(&arena, at(2, 2));
    assert_int_equal(arena.world.destroyed, 1 | 1 << ('b' - 'a') | 1 << ('e' - 'a'));
}

static void a_wall_is_cover_from_every_weapon(void **state) {
    (void)state;
    Arena arena = arena_start((WorldSetup){.rules.map = MAP_CROSSROADS, .skip_lobby = true}, 2);
    arena.world.tanks[0].position = at(10, 4);
    arena.world.tanks[1].position = at(17, 4);
    arena_fire(&arena, 0, WEAPON_RAILGUN, 0);
    arena_play(&arena, 60);
    arena_fire(&arena, 0, WEAPON_SHELL, 0);
    arena_play(&arena, 60);
    explode_at(&arena, at(15, 4));
    assert_int_equal(arena.counts[EVENT_SHOT], 2);
    assert_int_equal(health(&arena, 1), 100);
}

static void a_railgun_takes_half_from_the_nearest_tank_at_once(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 3);
    arena_fire(&arena, 2, WEAPON_RAILGUN, HALF_TURN);
    assert_int_equal(health(&arena, 1), 50);
    assert_int_equal(health(&arena, 0), 100);
    assert_int_equal(arena.world.tanks[2].slugs, 1);
}

static void the_verdict_decides_a_railgun_hit_but_only_if_the_railgun_fires(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 2);
    tick_input_add_hit(&arena.input, 0, 1);
    world_step(&arena.world, &arena.input, &arena.events);
    assert_int_equal(health(&arena, 1), 100);

    arena.input.commands[0] = (Command){.fire = true, .weapon = WEAPON_RAILGUN, .aim = HALF_TURN};
    world_step(&arena.world, &arena.input, &arena.events);
    assert_int_equal(health(&arena, 1), 50);
}

static void two_tanks_can_destroy_each_other_in_one_tick(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 2);
    arena.input.commands[0] = (Command){.fire = true, .weapon = WEAPON_RAILGUN};
    arena.input.commands[1] = (Command){.fire = true, .weapon = WEAPON_RAILGUN, .aim = HALF_TURN};
    arena_play(&arena, 52);
    assert_int_equal(arena.events.count, 6); /* two shots, two hits and two kills */
    assert_int_equal(arena.world.tanks[0].score, 1);
    assert_int_equal(arena.world.tanks[1].score, 1);
}

static void no_weapon_hurts_a_friend(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){.teams = true}, 3);
    arena.world.tanks[1].team = 0;
    arena.world.tanks[2].team = 1;
    explode_at(&arena, at(10, 3));
    arena_fire(&arena, 0, WEAPON_SHELL, 0);
    arena_play(&arena, 60);
    arena_fire(&arena, 0, WEAPON_RAILGUN, 0);
    assert_int_equal(health(&arena, 1), 100);
    assert_int_equal(health(&arena, 2), 25);
}

static void a_remote_tank_fires_when_told_to_and_is_neither_moved_nor_hurt(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 2);
    arena.input.remote = players_with(0, 1);
    arena.world.tanks[1].reload = 30;
    arena.input.commands[1] = (Command){.drive = STICK_FULL, .fire = true, .aim = QUARTER_TURN};
    arena_fire(&arena, 0, WEAPON_RAILGUN, 0);
    assert_int_equal(arena.counts[EVENT_SHOT], 2);
    assert_int_equal(health(&arena, 1), 100);
    assert_int_equal(arena.world.tanks[1].position.x, at(10, 3).x);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shell_flies_straight_and_takes_a_quarter_from_the_first_tank_in_its_way),
        cmocka_unit_test(a_shell_that_meets_nothing_ends_with_its_fuse),
        cmocka_unit_test(a_shell_breaks_one_crate_and_the_crate_stays_destroyed),
        cmocka_unit_test(a_held_trigger_fires_again_once_each_weapon_has_reloaded),
        cmocka_unit_test(grenades_and_slugs_run_out_unless_ammunition_is_endless),
        cmocka_unit_test(a_grenade_passes_over_tanks_and_goes_off_when_its_fuse_ends),
        cmocka_unit_test(a_grenade_bounces_off_a_wall_and_can_come_back_to_hurt_its_owner),
        cmocka_unit_test(a_slanting_grenade_keeps_its_speed_along_the_wall),
        cmocka_unit_test(a_blast_fades_to_nothing_over_three_tiles),
        cmocka_unit_test(a_blast_breaks_the_crates_next_to_it),
        cmocka_unit_test(a_wall_is_cover_from_every_weapon),
        cmocka_unit_test(a_railgun_takes_half_from_the_nearest_tank_at_once),
        cmocka_unit_test(the_verdict_decides_a_railgun_hit_but_only_if_the_railgun_fires),
        cmocka_unit_test(two_tanks_can_destroy_each_other_in_one_tick),
        cmocka_unit_test(no_weapon_hurts_a_friend),
        cmocka_unit_test(a_remote_tank_fires_when_told_to_and_is_neither_moved_nor_hurt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
