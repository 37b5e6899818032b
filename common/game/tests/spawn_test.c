/* Joining, leaving, dying and coming back. */
#include "game/spawn.h"

#include "game/match.h"
#include "game/tests/arena.h"
#include "testing/expect.h"

static void a_destroyed_tank_lies_still_and_then_comes_back_as_new(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 2);
    Tank *victim = &arena.world.tanks[0];
    const uint8_t spawns = victim->spawns;
    victim->health = 50;
    victim->slugs = 7;
    arena_fire(&arena, 1, WEAPON_RAILGUN, HALF_TURN);
    assert_int_equal(victim->killer, 1);

    arena.input.commands[0] = (Command){.drive = STICK_FULL, .fire = true};
    arena_play(&arena, RESPAWN_TICKS - 1);
    assert_false(tank_is_alive(victim));
    assert_int_equal(victim->position.x, at(5, 3).x);
    assert_int_equal(victim->shots, 0);

    arena_play(&arena, 1);
    assert_int_equal(victim->health, TANK_FULL_HEALTH);
    assert_int_equal(victim->slugs, 2);
    assert_int_equal(victim->spawns, spawns + 1);
}

static void a_tank_comes_back_far_from_where_it_died_and_from_its_enemy(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 100; seed++) {
        const WorldSetup setup = {
            .rules.map = (uint8_t)(seed % MAP_COUNT), .skip_lobby = true, .seed = seed};
        Arena arena = arena_start(setup, 2);
        const Tank *tanks = arena.world.tanks;
        const Vec grave = tanks[0].position;
        spawn_destroy(&arena.world.tanks[0], 1);
        arena_play(&arena, RESPAWN_TICKS + 1);
        assert_true(vec_distance(tanks[0].position, grave) >= 8 * TILE);
        assert_true(vec_distance(tanks[0].position, tanks[1].position) >= 8 * TILE);
    }
}

static void expect_all_apart(const World *world, const char *when) {
    for (PlayerId a = 0; a < MAX_PLAYERS; a++) {
        for (PlayerId b = 0; b < a; b++) {
            expect(vec_distance(world->tanks[a].position, world->tanks[b].position) >= TILE,
                   "%s, tank %u is on top of tank %u", when, a, b);
        }
    }
}

static void even_in_a_full_game_no_tank_appears_on_top_of_another(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 5 * MAP_COUNT; seed++) {
        Arena arena = arena_start(
            (WorldSetup){.rules.map = (uint8_t)(seed % MAP_COUNT), .seed = seed}, MAX_PLAYERS);
        expect_all_apart(&arena.world, "on joining");
        for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
            arena.input.commands[player].ready = true;
        }
        arena_play(&arena, 1);
        expect_all_apart(&arena.world, "as the warm-up starts");
        spawn_destroy(&arena.world.tanks[3], 0);
        arena_play(&arena, RESPAWN_TICKS + 1);
        expect_all_apart(&arena.world, "after a respawn");
    }
}

static void a_newcomer_joins_the_smaller_team(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){.teams = true}, 4);
    for (PlayerId player = 0; player < 4; player++) {
        assert_int_equal(arena.world.tanks[player].team, player % 2);
    }
    arena.input.present = players_without(players_first(5), 1);
    arena_play(&arena, 1);
    assert_int_equal(arena.world.tanks[4].team, 1);
}

static void a_player_who_leaves_takes_their_shots_with_them(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 2);
    arena_fire(&arena, 0, WEAPON_SHELL, 0);
    arena.input.present = players_with(0, 1);
    arena_play(&arena, SHELL_TICKS);
    assert_int_equal(arena.world.tanks[1].health, TANK_FULL_HEALTH);
    assert_int_equal(arena.world.tanks[0].position.x, 0);
}

static void whoever_takes_over_a_number_starts_afresh_and_cannot_fire_in_that_tick(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 2);
    arena.world.tanks[0].score = 5;
    const uint8_t spawns = arena.world.tanks[0].spawns;
    arena.input.joined = players_with(0, 0);
    arena_fire(&arena, 0, WEAPON_SHELL, 0);
    assert_int_equal(arena.world.tanks[0].score, 0);
    assert_int_not_equal(arena.world.tanks[0].spawns, spawns);
    assert_int_equal(arena.counts[EVENT_SHOT], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_destroyed_tank_lies_still_and_then_comes_back_as_new),
        cmocka_unit_test(a_tank_comes_back_far_from_where_it_died_and_from_its_enemy),
        cmocka_unit_test(even_in_a_full_game_no_tank_appears_on_top_of_another),
        cmocka_unit_test(a_newcomer_joins_the_smaller_team),
        cmocka_unit_test(a_player_who_leaves_takes_their_shots_with_them),
        cmocka_unit_test(whoever_takes_over_a_number_starts_afresh_and_cannot_fire_in_that_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
