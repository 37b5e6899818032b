/* Lobby, warm-up, play, victory and the next round. */
#include "game/match.h"

#include "game/tests/arena.h"
#include "testing/expect.h"

static Arena in_the_lobby(uint8_t players) {
    return arena_start((WorldSetup){.rules.map = MAP_RANGE}, players);
}

static void destroy(Arena *arena, PlayerId killer, PlayerId victim) {
    Tank *tanks = arena->world.tanks;
    tanks[killer].position = at(5, 16);
    tanks[killer].reload = 0;
    tanks[victim].position = at(7, 16);
    tanks[victim].health = 1;
    arena_fire(arena, killer, WEAPON_RAILGUN, 0);
    assert_false(tank_is_alive(&tanks[victim]));
}

static void in_the_lobby_nobody_drives_or_fires(void **state) {
    (void)state;
    Arena arena = in_the_lobby(2);
    const Vec start = arena.world.tanks[0].position;
    arena.input.commands[0] = (Command){.drive = STICK_FULL, .fire = true};
    arena_play(&arena, 30);
    assert_int_equal(vec_distance(arena.world.tanks[0].position, start), 0);
    assert_int_equal(arena.counts[EVENT_SHOT], 0);
}

static void the_lobby_waits_for_two_players_and_for_all_to_be_ready(void **state) {
    (void)state;
    Arena arena = in_the_lobby(1);
    arena.input.commands[0].ready = true;
    arena_play(&arena, 10);
    assert_int_equal(arena.world.match.phase, PHASE_LOBBY);

    arena.input.present = players_first(3);
    arena.input.commands[1].ready = true;
    arena_play(&arena, 10);
    assert_int_equal(arena.world.match.phase, PHASE_LOBBY);

    arena.input.commands[2].ready = true;
    arena_play(&arena, 1);
    assert_int_equal(arena.world.match.phase, PHASE_WARM_UP);
}

static void each_picks_a_team_and_only_the_lowest_player_picks_the_map(void **state) {
    (void)state;
    Arena arena = in_the_lobby(3);
    arena.input.commands[0].team = 1;
    arena.input.commands[1].map = 1 + MAP_FORTRESS;
    arena.input.commands[2].map = 1 + MAP_WAREHOUSE;
    arena_play(&arena, 1);
    assert_int_equal(arena.world.tanks[0].team, 1);
    assert_int_equal(arena.world.tanks[1].team, 0);
    assert_int_equal(arena.world.match.rules.map, MAP_RANGE);

    arena.input.present = players_without(arena.input.present, 0);
    arena_play(&arena, 1);
    assert_int_equal(arena.world.match.rules.map, MAP_FORTRESS);
}

static void a_new_map_moves_the_waiting_tanks_onto_it_once(void **state) {
    (void)state;
    Arena arena = arena_start((WorldSetup){.rules.map = MAP_CROSSROADS}, 8);
    arena.input.commands[0].map = 1 + MAP_RANGE;
    arena_play(&arena, 1);
    const World moved = arena.world;
    arena_play(&arena, 5);
    for (PlayerId player = 0; player < 8; player++) {
        const Vec place = arena.world.tanks[player].position;
        expect(!terrain_blocks(world_terrain(&arena.world), place), "tank %u is in a wall", player);
        assert_int_equal(arena.world.tanks[player].spawns, moved.tanks[player].spawns);
    }
}

static void a_kill_in_the_warm_up_scores_nothing_and_play_starts_on_a_fresh_arena(void **state) {
    (void)state;
    Arena arena = in_the_lobby(2);
    arena.input.commands[0].ready = true;
    arena.input.commands[1].ready = true;
    arena_play(&arena, 1);
    destroy(&arena, 0, 1);
    assert_int_equal(arena.world.tanks[0].score, 0);

    arena.world.destroyed = 1;
    arena_play(&arena, WARM_UP_TICKS - 1);
    assert_int_equal(arena.world.match.phase, PHASE_WARM_UP);
    arena_play(&arena, 1);
    assert_int_equal(arena.world.match.phase, PHASE_PLAY);
    assert_int_equal(arena.world.destroyed, 0);
    assert_int_equal(arena.world.tanks[0].slugs, 2);
}

static void the_first_to_the_limit_wins_and_the_next_round_follows(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){.score_limit = 2}, 3);
    const Match *match = &arena.world.match;
    destroy(&arena, 2, 0);
    assert_int_equal(match->phase, PHASE_PLAY);
    destroy(&arena, 2, 1);
    assert_int_equal(match->phase, PHASE_VICTORY);
    assert_int_equal(match->winner, 2);

    arena.input.commands[2].fire = true;
    arena.input.commands[2].weapon = WEAPON_SHELL;
    arena_play(&arena, VICTORY_TICKS);
    assert_int_equal(match->phase, PHASE_VICTORY);
    assert_int_equal(arena.counts[EVENT_SHOT], 2);
    assert_int_equal(arena.counts[EVENT_VICTORY], 1);

    arena_play(&arena, 1);
    assert_int_equal(match->phase, PHASE_WARM_UP);
    assert_int_equal(match->round, 1);
    assert_int_equal(arena.world.tanks[2].score, 0);
    assert_true(world_is_alive(&arena.world, 1));
}

static void a_team_wins_by_the_sum_of_its_scores(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){.teams = true, .score_limit = 2}, 4);
    destroy(&arena, 1, 0);
    assert_int_equal(match_side_score(&arena.world, 3), 1);
    assert_int_equal(match_side_score(&arena.world, 2), 0);
    arena.world.tanks[1].position = at(5, 3);
    destroy(&arena, 3, 2);
    assert_int_equal(arena.world.match.phase, PHASE_VICTORY);
    assert_int_equal(arena.world.match.winner, 1);
}

static void destroying_yourself_scores_nothing(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){0}, 2);
    arena.world.tanks[0].health = 1;
    arena.world.projectiles[0] =
        (Projectile){.position = at(5, 3), .kind = PROJECTILE_GRENADE, .fuse = 1};
    arena_play(&arena, 1);
    assert_int_equal(arena.counts[EVENT_KILL], 1);
    assert_int_equal(arena.world.tanks[0].score, 0);
}

static void with_no_limit_play_goes_on_and_a_score_stops_at_255(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){.score_limit = 0}, 2);
    arena.world.tanks[0].score = 255;
    destroy(&arena, 0, 1);
    assert_int_equal(arena.world.tanks[0].score, 255);
    assert_int_equal(arena.world.match.phase, PHASE_PLAY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_the_lobby_nobody_drives_or_fires),
        cmocka_unit_test(the_lobby_waits_for_two_players_and_for_all_to_be_ready),
        cmocka_unit_test(each_picks_a_team_and_only_the_lowest_player_picks_the_map),
        cmocka_unit_test(a_new_map_moves_the_waiting_tanks_onto_it_once),
        cmocka_unit_test(a_kill_in_the_warm_up_scores_nothing_and_play_starts_on_a_fresh_arena),
        cmocka_unit_test(the_first_to_the_limit_wins_and_the_next_round_follows),
        cmocka_unit_test(a_team_wins_by_the_sum_of_its_scores),
        cmocka_unit_test(destroying_yourself_scores_nothing),
        cmocka_unit_test(with_no_limit_play_goes_on_and_a_score_stops_at_255),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
