/* Bots play well enough to make a match worth measuring. */
#include "game/bot.h"

#include "game/tests/arena.h"
#include "testing/expect.h"

typedef struct {
    Arena arena;
    PlayerSet played; /* by bots; the other tanks are idle */
    Bot bots[MAX_PLAYERS];
} Contest;

static Contest contest_start(WorldSetup setup, uint8_t players, uint8_t bots) {
    Contest contest = {.arena = arena_start(setup, players), .played = players_first(bots)};
    for (PlayerId player = 0; player < bots; player++) {
        contest.bots[player] = bot_start(random_stream(setup.seed, player));
    }
    return contest;
}

static void contest_play(Contest *contest, int ticks) {
    Arena *arena = &contest->arena;
    View view;
    for (int i = 0; i < ticks; i++) {
        view_of_world(&view, &arena->world, 0);
        for (PlayerId player = 0; players_has(contest->played, player); player++) {
            view.self = player;
            const Command command =
                bot_think(&contest->bots[player], &view, tick_time(arena->world.tick));
            expect(command_is_legal(command), "bot %u gave an illegal command", player);
            arena->input.commands[player] = command;
        }
        arena_play(arena, 1);
    }
}

static WorldSetup in_play(uint32_t seed) {
    return (WorldSetup){.rules.map = (uint8_t)(seed % MAP_COUNT), .skip_lobby = true, .seed = seed};
}

static void a_bot_that_sees_no_tank_of_its_own_presses_nothing(void **state) {
    (void)state;
    View view;
    view_clear(&view);
    Bot bot = bot_start(random_stream(1, 0));
    assert_true(command_equal(bot_think(&bot, &view, 0), (Command){0}));
}

static void every_bot_scores_on_every_map(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < MAP_COUNT; seed++) {
        Contest contest = contest_start(in_play(seed), 4, 4);
        contest_play(&contest, 60 * TICKS_PER_SECOND);
        for (PlayerId player = 0; player < 4; player++) {
            expect(contest.arena.world.tanks[player].score > 0,
                   "bot %u scored nothing in a minute on %s", player, map_get((uint8_t)seed)->name);
        }
        assert_true(contest.arena.counts[EVENT_KILL] >= 12);
        assert_true(contest.arena.counts[EVENT_PICKUP] >= 4);
    }
}

static void a_bot_hunts_down_an_idle_tank_again_and_again(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 3 * MAP_COUNT; seed++) {
        Contest contest = contest_start(in_play(seed), 2, 1);
        contest_play(&contest, 40 * TICKS_PER_SECOND);
        const uint8_t score = contest.arena.world.tanks[0].score;
        expect(score >= 3, "on seed %u the bot scored %u in 40 s", seed, score);
    }
}

static void no_bot_stays_within_two_tiles_of_one_spot_for_five_seconds(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 2 * MAP_COUNT; seed++) {
        const uint8_t players = seed < MAP_COUNT ? 2 : 8;
        Contest contest = contest_start(in_play(seed), players, players);
        const World *world = &contest.arena.world;
        Vec spots[MAX_PLAYERS] = {{0}};
        Tick since[MAX_PLAYERS] = {0};
        while (world->tick < 40 * TICKS_PER_SECOND) {
            contest_play(&contest, 6);
            for (PlayerId player = 0; player < players; player++) {
                const Tank *tank = &world->tanks[player];
                if (!tank_is_alive(tank) ||
                    vec_distance(tank->position, spots[player]) > 2 * TILE) {
                    spots[player] = tank->position;
                    since[player] = world->tick;
                }
                expect(world->tick - since[player] < 5 * TICKS_PER_SECOND,
                       "on seed %u bot %u is stuck at (%d, %d) from tick %u", seed, player,
                       tank->position.x, tank->position.y, since[player]);
            }
        }
    }
}

static void bots_leave_the_lobby_in_even_teams_and_play_a_round_to_its_end(void **state) {
    (void)state;
    Contest contest = contest_start((WorldSetup){.rules = {.teams = true, .score_limit = 3}}, 4, 4);
    contest_play(&contest, 40 * TICKS_PER_SECOND);
    assert_true(contest.arena.world.match.round >= 1);
    for (PlayerId player = 0; player < 4; player++) {
        assert_int_equal(contest.arena.world.tanks[player].team, player % 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_that_sees_no_tank_of_its_own_presses_nothing),
        cmocka_unit_test(every_bot_scores_on_every_map),
        cmocka_unit_test(a_bot_hunts_down_an_idle_tank_again_and_again),
        cmocka_unit_test(no_bot_stays_within_two_tiles_of_one_spot_for_five_seconds),
        cmocka_unit_test(bots_leave_the_lobby_in_even_teams_and_play_a_round_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
