/* The measures, against matches that are small enough to work out by hand. */
#include "sim/tests/staged.h"
#include "testing/example.h"

static const Command railgun = {.fire = true, .weapon = WEAPON_RAILGUN};

static void expect_measure(const Staged *staged, MeasureId id, int64_t thousandths) {
    const Figure figure = measures_get(staged->measures, id);
    expect(figure.known, "%s is not known", measure_info(id)->key);
    expect(figure.thousandths == thousandths, "%s is %" PRId64 " thousandths, not %" PRId64,
           measure_info(id)->key, figure.thousandths, thousandths);
}

static void screens_that_are_only_late_are_smooth_and_true(void **state) {
    Staged *staged = *state;
    staged->lag = 6;
    staged->keys[1].drive = STICK_FULL;
    staged_play(staged, 36, NULL);
    expect_measure(staged, MEASURE_VIEW_AGE, 100 * FIGURE_ONE);
    expect_measure(staged, MEASURE_VIEW_ERROR, 0);
    expect_measure(staged, MEASURE_FROZEN_FRAMES, 0);
    expect_measure(staged, MEASURE_INPUTS_ON_TIME, 100 * FIGURE_ONE);
    expect_measure(staged, MEASURE_GAME_SPEED, 100 * FIGURE_ONE);
}

/* Client 0 sees nothing until tank 1 is up to speed. */
static void show_every_third_tick(Staged *staged) {
    const Tick shown = staged->tick >= 18 ? staged->tick - staged->tick % 3 : 0;
    view_of_world(&output_of(staged, 0)->view, &staged->worlds[shown], 0);
}

static void showing_every_third_tick_freezes_two_frames_in_three(void **state) {
    Staged *staged = *state;
    staged->keys[1].drive = STICK_FULL;
    staged_play(staged, 36, show_every_third_tick);
    expect_measure(staged, MEASURE_FROZEN_FRAMES, 66666);
}

static void a_tank_that_stands_still_is_not_frozen(void **state) {
    Staged *staged = *state;
    staged_play(staged, 36, show_every_third_tick);
    assert_false(measures_get(staged->measures, MEASURE_FROZEN_FRAMES).known);
}

static void misplace_tank_1(Staged *staged) {
    output_of(staged, 0)->view.tanks[1].tank.position.x += TILE;
}

static void a_tile_out_on_one_screen_of_two_is_half_a_tile(void **state) {
    staged_play(*state, 20, misplace_tank_1);
    expect_measure(*state, MEASURE_VIEW_ERROR, FIGURE_ONE / 2);
}

static void change_aim(Staged *staged) {
    staged->keys[0].aim++;
}

static void without_prediction_input_delay_is_the_lead_and_the_lag(void **state) {
    Staged *staged = *state;
    staged->lag = 3;
    staged_play(staged, 60, change_aim);
    expect_measure(staged, MEASURE_INPUT_DELAY, 150 * FIGURE_ONE);
}

static void change_aim_and_predict(Staged *staged) {
    change_aim(staged);
    output_of(staged, 0)->view.tanks[0].when = tick_time(staged->tick + LEAD) - TICK_US / 2;
}

static void with_prediction_input_delay_is_one_frame(void **state) {
    Staged *staged = *state;
    staged->lag = 3;
    staged_play(staged, 60, change_aim_and_predict);
    expect_measure(staged, MEASURE_INPUT_DELAY, 17 * FIGURE_ONE);
}

static void keys_that_are_only_held_have_no_input_delay(void **state) {
    Staged *staged = *state;
    staged_play(staged, 60, NULL);
    assert_false(measures_get(staged->measures, MEASURE_INPUT_DELAY).known);
}

/* Tank 0 stands still. Three predictions say otherwise, but the last is of another life. */
static void predicted_state(Staged *staged) {
    const Tank *tank = &staged->worlds[staged->tick].tanks[0];
    const Tick tick = staged->tick + LEAD;
    Journal *journal = &output_of(staged, 0)->journal;
    journal->predicted_states[journal->predicted_state_count++] = (PredictedState){
        .tick = tick,
        .life = (uint8_t)(tank->spawns + (tick == 40)),
        .position = {tank->position.x + (tick == 20 || tick == 40), tank->position.y},
        .hull = angle_wrap(tank->hull + (tick == 30)),
    };
}

static void a_prediction_that_is_a_unit_or_a_step_out_is_a_correction(void **state) {
    staged_play(*state, 19, predicted_state);
    expect_measure(*state, MEASURE_CORRECTIONS, 0);
    staged_play(*state, 20, predicted_state);
    expect_measure(*state, MEASURE_CORRECTIONS, FIGURE_ONE);
    staged_play(*state, 60, predicted_state);
    expect_measure(*state, MEASURE_CORRECTIONS, 2 * FIGURE_ONE);
}

static void a_shell_that_is_drawn_in_the_present_has_no_error(void **state) {
    Staged *staged = *state;
    staged->keys[0].fire = true;
    staged_play(staged, 30, NULL);
    expect_measure(staged, MEASURE_SHELL_ERROR, 0);
}

static void a_shell_that_is_drawn_two_ticks_late_is_192_units_out(void **state) {
    Staged *staged = *state;
    staged->lag = 2;
    staged->keys[0].fire = true;
    staged_play(staged, 30, NULL);
    expect_measure(staged, MEASURE_SHELL_ERROR, 192 * FIGURE_ONE / TILE);
    assert_false(measures_get(staged->measures, MEASURE_GRENADE_ERROR).known);
}

static void a_victory_that_all_are_shown_loses_and_disputes_nothing(void **state) {
    Staged *staged = *state;
    staged->lag = 6;
    staged->keys[0] = railgun;
    staged_play(staged, LAST_TICK, NULL);
    expect_measure(staged, MEASURE_VICTORIES, FIGURE_ONE);
    expect_measure(staged, MEASURE_SCORE_DISPUTES, 0);
    expect_measure(staged, MEASURE_EVENTS_LOST, 0);
    expect_measure(staged, MEASURE_EVENTS_REPEATED, 0);
}

static void tell_client_0_in_place_of_client_1(Staged *staged) {
    Messages *game_events = &output_of(staged, 1)->game_events;
    for (uint8_t i = 0; i < game_events->count; i++) {
        messages_add(&output_of(staged, 0)->game_events, &game_events->list[i]);
    }
    game_events->count = 0;
}

/* The second shot, at tick 58, is a kill and a victory. */
static void an_event_is_repeated_at_once_and_lost_after_two_seconds(void **state) {
    Staged *staged = *state;
    staged->keys[0] = railgun;
    staged_play(staged, 170, tell_client_0_in_place_of_client_1);
    expect_measure(staged, MEASURE_EVENTS_REPEATED, 2 * FIGURE_ONE);
    expect_measure(staged, MEASURE_EVENTS_LOST, 0);
    staged_play(staged, 185, tell_client_0_in_place_of_client_1);
    expect_measure(staged, MEASURE_EVENTS_LOST, 2 * FIGURE_ONE);
}

static void hide_the_score_from_client_1(Staged *staged) {
    output_of(staged, 1)->view.tanks[0].tank.score = 0;
}

static void a_screen_that_misses_the_final_score_is_a_dispute(void **state) {
    Staged *staged = *state;
    staged->keys[0] = railgun;
    staged_play(staged, 100, hide_the_score_from_client_1);
    assert_false(measures_get(staged->measures, MEASURE_SCORE_DISPUTES).known);
    staged_play(staged, LAST_TICK, hide_the_score_from_client_1);
    expect_measure(staged, MEASURE_SCORE_DISPUTES, FIGURE_ONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(screens_that_are_only_late_are_smooth_and_true),
        STORY(showing_every_third_tick_freezes_two_frames_in_three),
        STORY(a_tank_that_stands_still_is_not_frozen),
        STORY(a_tile_out_on_one_screen_of_two_is_half_a_tile),
        STORY(without_prediction_input_delay_is_the_lead_and_the_lag),
        STORY(with_prediction_input_delay_is_one_frame),
        STORY(keys_that_are_only_held_have_no_input_delay),
        STORY(a_prediction_that_is_a_unit_or_a_step_out_is_a_correction),
        STORY(a_shell_that_is_drawn_in_the_present_has_no_error),
        STORY(a_shell_that_is_drawn_two_ticks_late_is_192_units_out),
        STORY(a_victory_that_all_are_shown_loses_and_disputes_nothing),
        STORY(an_event_is_repeated_at_once_and_lost_after_two_seconds),
        STORY(a_screen_that_misses_the_final_score_is_a_dispute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
