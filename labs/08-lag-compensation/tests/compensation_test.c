/* Unit tests for lab 8. The shooter aims right, along y = 2000. A tank within 112 units of that
 * line is hit. Snapshots are 3 ticks apart, and the cap is 30 ticks. */
#include "netcode/compensation.h"

#include "testing/example.h"
#include "testing/poses.h"

enum { SHOOTER = 1, TARGET = 15, OTHER = 0, IN_LINE = 2000, CLEAR = 3000, CAP_TICKS = 30 };

typedef struct {
    History *history;
    World world;
    Tank *target;
    ShotTiming timing;
} Scene;

static void enter(Scene *scene, PlayerId player, Vec position) {
    scene->world.present = players_with(scene->world.present, player);
    scene->world.tanks[player] = (Tank){.position = position, .health = 100, .spawns = 1};
}

static int set_up(void **state) {
    Scene *scene = calloc(1, sizeof *scene);
    expect(scene != NULL, "There is no memory for the test.");
    *state = scene;
    scene->history = history_create(&(HistoryConfig){3 * TICK_US, CAP_TICKS * TICK_US});
    scene->world = world_start((WorldSetup){.rules.map = MAP_RANGE, .skip_lobby = true});
    scene->target = &scene->world.tanks[TARGET];
    enter(scene, SHOOTER, (Vec){1000, IN_LINE});
    enter(scene, TARGET, (Vec){3000, CLEAR});
    return scene->history != NULL ? 0 : -1;
}

static int tear_down(void **state) {
    Scene *scene = *state;
    history_destroy(scene->history);
    free(scene);
    return 0;
}

/* Starts a new history. */
static void configure(Scene *scene, HistoryConfig config) {
    history_destroy(scene->history);
    scene->history = history_create(&config);
    expect(scene->history != NULL, "history_create returned NULL.");
}

/* Records each tick up to `last`, with the target at `y`. A shot then comes over a slow link. */
static void play_to(Scene *scene, Tick last, int32_t y) {
    scene->target->position.y = y;
    while (scene->world.tick < last) {
        scene->world.tick++;
        history_record(scene->history, &scene->world);
    }
    scene->timing = (ShotTiming){tick_time(last), SECOND};
}

static ViewTime view_time_of(Tick tick, Tick from, Tick to) {
    return (ViewTime){tick_time(tick), from, to};
}

static void expect_hit(const Scene *scene, ViewTime view_time, PlayerId wanted, const char *story) {
    const PlayerId hit = history_trace(scene->history, &scene->world, SHOOTER, 0, view_time);
    expect(hit == wanted, "%s. history_trace gave %u, and should give %u. (NO_PLAYER is %d.)",
           story, hit, wanted, NO_PLAYER);
}

static void expect_view_time(const Scene *scene, ViewTime claim, ViewTime wanted,
                             const char *story) {
    const ViewTime got = history_clamp_view_time(scene->history, claim, scene->timing);
    expect(int_abs(got.when - wanted.when) <= 1 && got.from == wanted.from && got.to == wanted.to,
           "%s. history_clamp_view_time gave the moment %.3f ticks, on a path from %u to %u. It "
           "should "
           "give %.3f, from %u to %u.",
           story, (double)got.when / TICK_US, got.from, got.to, (double)wanted.when / TICK_US,
           wanted.from, wanted.to);
}

static void part_1_a_target_is_hit_where_it_was_seen(void **state) {
    Scene *scene = *state;
    play_to(scene, 100, IN_LINE);
    play_to(scene, 110, CLEAR);
    expect_hit(scene, view_time_of(98, 96, 99), TARGET,
               "The target was in line at tick 98, and has since moved");
}

static void part_1_a_target_is_missed_where_it_was_not_yet(void **state) {
    Scene *scene = *state;
    play_to(scene, 100, CLEAR);
    play_to(scene, 110, IN_LINE);
    expect_hit(scene, view_time_of(98, 96, 99), NO_PLAYER,
               "The target is in line now, but was not at tick 98");
    expect_hit(scene, view_time_of(110, 110, 110), TARGET,
               "The view time is of the present, and both its ends are tick 110");
}

static void part_1_the_two_ends_of_the_path_are_blended(void **state) {
    Scene *scene = *state;
    play_to(scene, 96, IN_LINE - 600);
    play_to(scene, 98, CLEAR);
    play_to(scene, 110, IN_LINE + 600);
    expect_hit(scene, (ViewTime){quarters_after(97, 2), 96, 99}, TARGET,
               "y was 1400 at tick 96 and 2600 at 99, so at 97.5 the shooter saw 2000, whatever "
               "came between");
    expect_hit(scene, view_time_of(97, 96, 99), NO_PLAYER,
               "y was 1400 at tick 96 and 2600 at 99, so at 97 the shooter saw 1800");
}

static void part_1_the_hull_is_turned_back_too(void **state) {
    Scene *scene = *state;
    scene->target->hull = QUARTER_TURN;
    play_to(scene, 100, IN_LINE + 150);
    scene->target->hull = 0;
    play_to(scene, 110, IN_LINE + 150);
    expect_hit(
        scene, view_time_of(98, 96, 99), TARGET,
        "The target is 150 units off the line. At tick 98 its nose, 176 long, lay across it");
}

static void part_1_the_longest_rewind_is_remembered(void **state) {
    Scene *scene = *state;
    configure(scene, (HistoryConfig){200 * MILLISECOND, SECOND});
    play_to(scene, 893, IN_LINE - 1000);
    play_to(scene, 894, IN_LINE + 2800);
    play_to(scene, 941, IN_LINE - 1000);
    play_to(scene, 942, IN_LINE - 200);
    play_to(scene, 1000, IN_LINE - 1000);
    expect_hit(scene, view_time_of(940, 894, 942), TARGET,
               "With a cap of 1 s and intervals of 200 ms, the path starts 106 ticks ago. y was "
               "4800 there and 1800 at its end, so the shooter saw 1925");
}

static void part_1_the_hull_is_blended_the_short_way(void **state) {
    Scene *scene = *state;
    scene->target->hull = FULL_TURN - 100;
    play_to(scene, 96, IN_LINE + 150);
    scene->target->hull = 100;
    play_to(scene, 110, IN_LINE + 150);
    expect_hit(scene, view_time_of(97, 96, 100), NO_PLAYER,
               "The target is 150 units off the line, and its hull turned a little, through 0");
}

static void part_1_the_nearest_tank_as_it_was_seen_is_hit(void **state) {
    Scene *scene = *state;
    enter(scene, OTHER, (Vec){4000, IN_LINE});
    play_to(scene, 100, IN_LINE);
    scene->world.tanks[OTHER].position.x = 2000;
    play_to(scene, 110, IN_LINE);
    expect_hit(scene, view_time_of(98, 96, 99), TARGET,
               "Tanks 0 and 15 are in line. Now 0 is nearer, but at tick 98 it was 15");
}

static void part_1_a_server_can_have_been_up_for_a_year(void **state) {
    Scene *scene = *state;
    const Tick first = 2000000000;
    scene->world.tick = first;
    play_to(scene, first + 6, IN_LINE - 600);
    play_to(scene, first + 20, IN_LINE + 600);
    expect_hit(
        scene, (ViewTime){quarters_after(first + 7, 2), first + 6, first + 9}, TARGET,
        "The ticks are near 2,000,000,000. The target was seen half way from y = 1400 to 2600");
}

static void part_2_the_shooter_stays_in_the_present(void **state) {
    Scene *scene = *state;
    play_to(scene, 100, CLEAR);
    scene->world.tanks[SHOOTER].position.y = CLEAR;
    play_to(scene, 110, IN_LINE);
    expect_hit(scene, view_time_of(98, 96, 99), TARGET,
               "The shooter is now in line with where the target was at tick 98");
}

static void part_2_a_shooter_who_has_just_respawned_can_hit(void **state) {
    Scene *scene = *state;
    scene->world.tanks[SHOOTER].health = 0;
    play_to(scene, 100, IN_LINE);
    scene->world.tanks[SHOOTER].health = 100;
    scene->world.tanks[SHOOTER].spawns++;
    play_to(scene, 110, CLEAR);
    expect_hit(scene, view_time_of(98, 96, 99), TARGET,
               "The target was in line at tick 98, and the shooter respawned at 101");
}

static void part_2_crates_stay_in_the_present(void **state) {
    Scene *scene = *state;
    const int32_t y = 8 * TILE + TILE / 2;
    scene->world.match.rules.map = MAP_YARD;
    scene->world.tanks[SHOOTER].position.y = y;
    scene->target->position.x = 16 * TILE;
    play_to(scene, 100, y);
    expect_hit(scene, view_time_of(98, 96, 99), NO_PLAYER, "The target is behind a crate");
    scene->world.destroyed = UINT32_MAX;
    play_to(scene, 110, y);
    expect_hit(scene, view_time_of(98, 96, 99), TARGET,
               "The target was behind a crate at tick 98, and that crate is now gone");
}

static void part_2_a_beam_passes_through_a_friend(void **state) {
    Scene *scene = *state;
    scene->world.match.rules.teams = true;
    scene->target->team = 1;
    enter(scene, OTHER, (Vec){2000, IN_LINE});
    play_to(scene, 110, IN_LINE);
    expect_hit(scene, view_time_of(98, 96, 99), TARGET,
               "Tanks 0 and 15 are in line. The nearer, 0, is in the shooter's team");
}

static void part_2_the_count_of_lives_wraps(void **state) {
    Scene *scene = *state;
    scene->target->spawns = UINT8_MAX;
    play_to(scene, 97, IN_LINE);
    scene->target->spawns = 0;
    play_to(scene, 110, IN_LINE);
    const char *story = "The target respawned at tick 98, and `spawns` went from 255 to 0";
    expect_hit(scene, view_time_of(98, 96, 99), NO_PLAYER, story);
    expect_hit(scene, view_time_of(100, 98, 101), TARGET, story);
}

static void part_2_an_empty_seat_leaves_nothing_to_hit(void **state) {
    Scene *scene = *state;
    play_to(scene, 200, IN_LINE);
    scene->world.present = players_without(scene->world.present, TARGET);
    *scene->target = (Tank){0};
    play_to(scene, 230, 0);
    enter(scene, TARGET, (Vec){3000, CLEAR});
    play_to(scene, 240, CLEAR);
    expect_hit(
        scene, view_time_of(227, 225, 228), NO_PLAYER,
        "A tank that was in line left at tick 201. A newcomer with the same `spawns` took its "
        "seat at 231, and the view time is of 227");
}

static void part_2_a_beam_passes_through_a_tank_that_has_died_or_left(void **state) {
    Scene *scene = *state;
    enter(scene, OTHER, (Vec){2000, IN_LINE});
    play_to(scene, 100, IN_LINE);
    scene->world.tanks[OTHER].health = 0;
    play_to(scene, 105, CLEAR);
    expect_hit(scene, view_time_of(98, 96, 99), TARGET,
               "Tanks 0 and 15 were in line. The nearer, 0, has since died");
    scene->world.present = players_without(scene->world.present, TARGET);
    *scene->target = (Tank){0};
    play_to(scene, 110, 0);
    expect_hit(scene, view_time_of(98, 96, 99), NO_PLAYER,
               "Both tanks that were in line have left");
}

static void part_2_a_shot_at_one_life_does_not_hurt_the_next(void **state) {
    Scene *scene = *state;
    play_to(scene, 97, IN_LINE);
    scene->target->spawns++;
    play_to(scene, 110, IN_LINE);
    expect_hit(scene, view_time_of(98, 96, 99), NO_PLAYER,
               "The path starts at tick 96, and the target respawned at 98");
    expect_hit(scene, view_time_of(100, 99, 102), TARGET,
               "The path starts at tick 99, and the target respawned at 98");
}

static void part_2_a_tank_that_had_not_joined_is_not_hit(void **state) {
    Scene *scene = *state;
    play_to(scene, 100, CLEAR);
    enter(scene, OTHER, (Vec){2000, IN_LINE});
    play_to(scene, 110, CLEAR);
    expect_hit(scene, view_time_of(98, 96, 99), NO_PLAYER,
               "Tank 0 joined at tick 101, and the view time is of 98");
}

static void part_3_a_claim_that_can_be_true_is_left_alone(void **state) {
    Scene *scene = *state;
    play_to(scene, 100, CLEAR);
    const ViewTime claims[] = {{quarters_after(91, 1), 90, 93},
                               view_time_of(90, 84, 96),
                               view_time_of(70, 69, 72),
                               view_time_of(100, 97, 100)};
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        expect_view_time(scene, claims[i], claims[i], "It is tick 100, and the claim can be true");
    }
}

static void part_3_no_rewind_is_longer_than_the_cap(void **state) {
    Scene *scene = *state;
    play_to(scene, 100, CLEAR);
    expect_view_time(scene, view_time_of(69, 69, 72), view_time_of(70, 70, 71),
                     "It is tick 100, the cap is 30 ticks, and the claim is of 69");
    expect_view_time(scene, (ViewTime){0}, view_time_of(70, 70, 71),
                     "It is tick 100, the cap is 30 ticks, and the claim is all zeros");
}

static void part_3_no_rewind_is_longer_than_the_link_explains(void **state) {
    Scene *scene = *state;
    play_to(scene, 100, CLEAR);
    scene->timing = (ShotTiming){tick_time(98), 3 * TICK_US};
    expect_view_time(
        scene, view_time_of(75, 75, 78),
        (ViewTime){quarters_after(84, 2) - VIEW_TIME_TOLERANCE_US, 78, 79},
        "A claim of tick 75 came at 98. Take off a round trip of 3 ticks, 10.5 for the "
        "buffer and 6 of tolerance");
}

static void part_3_the_limits_follow_the_config(void **state) {
    Scene *scene = *state;
    configure(scene, (HistoryConfig){12 * TICK_US, SECOND});
    play_to(scene, 200, CLEAR);
    scene->timing.round_trip_us = 0;
    const char *story =
        "It is tick 200. With intervals of 12 ticks and no round trip, a moment can "
        "be 48 ticks old, and a path 48 long";
    expect_view_time(scene, view_time_of(153, 120, 168), view_time_of(153, 120, 168), story);
    expect_view_time(scene, view_time_of(153, 119, 168), view_time_of(153, 153, 154), story);
    expect_view_time(scene, view_time_of(150, 144, 156),
                     (ViewTime){tick_time(158) - VIEW_TIME_TOLERANCE_US, 152, 153}, story);

    configure(scene, (HistoryConfig){TICK_US, MILLISECOND});
    play_to(scene, 300, CLEAR);
    expect_view_time(scene, view_time_of(299, 299, 300),
                     (ViewTime){tick_time(300) - MILLISECOND, 299, 300},
                     "It is tick 300, the cap is 1 ms, and the claim is of 299");
}

static void part_3_claims_are_judged_alike_after_a_year(void **state) {
    Scene *scene = *state;
    const Tick now = 2000000100;
    scene->world.tick = now - 100;
    play_to(scene, now, CLEAR);
    const ViewTime honest = {quarters_after(now - 9, 1), now - 10, now - 7};
    expect_view_time(scene, honest, honest, "It is tick 2,000,000,100, and the claim can be true");
    expect_view_time(scene, view_time_of(5, 3, 6), view_time_of(now - 30, now - 30, now - 29),
                     "It is tick 2,000,000,100, the cap is 30 ticks, and the claim is of 5");
}

static void part_3_nobody_saw_anything_before_tick_1(void **state) {
    Scene *scene = *state;
    play_to(scene, 5, CLEAR);
    expect_view_time(scene, view_time_of(0, 0, 3), view_time_of(1, 1, 2),
                     "It is tick 5, and the claim is of 0");
    expect_view_time(scene, view_time_of(2, 0, 3), view_time_of(2, 2, 3),
                     "The path starts at tick 0");
    expect_view_time(scene, view_time_of(1, 1, 4), view_time_of(1, 1, 4),
                     "The claim is of tick 1, and its path starts there");
}

static void part_3_nobody_sees_the_future(void **state) {
    Scene *scene = *state;
    play_to(scene, 100, CLEAR);
    expect_view_time(scene, view_time_of(101, 99, 102), view_time_of(100, 100, 100),
                     "It is tick 100, and the claim is of 101");
    expect_view_time(scene, (ViewTime){INT64_C(1) << 50, UINT32_MAX - 1, UINT32_MAX},
                     view_time_of(100, 100, 100),
                     "It is tick 100, and the claim is of 2^50 microseconds");
}

static void part_3_a_path_that_makes_no_sense_is_replaced(void **state) {
    Scene *scene = *state;
    const GameTime when = quarters_after(90, 2);
    const struct {
        Tick from, to;
        const char *story;
    } paths[] = {
        {93, 90, "The path runs backwards, from 93 to 90"},
        {91, 94, "The path starts at 91, after its moment"},
        {87, 90, "The path ends at 90, before its moment"},
        {90, 101, "It is tick 100, and the path ends at 101"},
        {84, 97, "The path is 13 ticks long, and four intervals are 12"},
        {UINT32_MAX, 2, "The path runs from 4294967295 to 2"},
    };
    play_to(scene, 100, CLEAR);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        expect_view_time(scene, (ViewTime){when, paths[i].from, paths[i].to},
                         (ViewTime){when, 90, 91}, paths[i].story);
    }
    expect_view_time(scene, view_time_of(90, 90, 90), view_time_of(90, 90, 91),
                     "Both ends of the path are 90");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(part_1_a_target_is_hit_where_it_was_seen),
        STORY(part_1_a_target_is_missed_where_it_was_not_yet),
        STORY(part_1_the_two_ends_of_the_path_are_blended),
        STORY(part_1_the_hull_is_turned_back_too),
        STORY(part_1_the_longest_rewind_is_remembered),
        STORY(part_1_the_hull_is_blended_the_short_way),
        STORY(part_1_the_nearest_tank_as_it_was_seen_is_hit),
        STORY(part_1_a_server_can_have_been_up_for_a_year),
        STORY(part_2_the_shooter_stays_in_the_present),
        STORY(part_2_a_shooter_who_has_just_respawned_can_hit),
        STORY(part_2_crates_stay_in_the_present),
        STORY(part_2_a_beam_passes_through_a_friend),
        STORY(part_2_the_count_of_lives_wraps),
        STORY(part_2_an_empty_seat_leaves_nothing_to_hit),
        STORY(part_2_a_beam_passes_through_a_tank_that_has_died_or_left),
        STORY(part_2_a_shot_at_one_life_does_not_hurt_the_next),
        STORY(part_2_a_tank_that_had_not_joined_is_not_hit),
        STORY(part_3_a_claim_that_can_be_true_is_left_alone),
        STORY(part_3_no_rewind_is_longer_than_the_cap),
        STORY(part_3_no_rewind_is_longer_than_the_link_explains),
        STORY(part_3_the_limits_follow_the_config),
        STORY(part_3_claims_are_judged_alike_after_a_year),
        STORY(part_3_nobody_saw_anything_before_tick_1),
        STORY(part_3_nobody_sees_the_future),
        STORY(part_3_a_path_that_makes_no_sense_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
