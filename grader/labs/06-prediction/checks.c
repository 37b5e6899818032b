/* Lab 6's checks. Those of parts 1 to 3 pass with a fixed lead. */
#include "grader/labs/06-prediction/smoothing_judges.h"
#include "grader/referee/check.h"
#include "grader/referee/prediction_judges.h"
#include "grader/referee/timing_judges.h"

#define RAM_UNTIL_US (7 * SECOND)
#define DASH_AT_US (2 * SECOND)

static Command scrape_walls(const ScriptContext *script_context) {
    Command command = script_weave(script_context);
    command.turn /= STICK_FULL;
    return command;
}

/* Drives at the other tank, and then backs away and stops. */
static Command ram(const ScriptContext *script_context) {
    Command command = script_idle(script_context);
    const PlayerId enemy = view_nearest_enemy(script_context->view);
    if (enemy != NO_PLAYER && script_context->now_us < RAM_UNTIL_US) {
        const Tank *own = &view_own_tank(script_context->view)->tank;
        const Angle bearing =
            vec_angle(vec_sub(script_context->view->tanks[enemy].tank.position, own->position));
        command.turn =
            (int8_t)int_clamp(angle_difference(own->hull, bearing) / 48, -STICK_FULL, STICK_FULL);
        command.drive = command.turn == STICK_FULL || command.turn == -STICK_FULL ? 1 : STICK_FULL;
    } else if (script_context->now_us < RAM_UNTIL_US + SECOND / 2) {
        command.drive = -STICK_FULL;
    }
    return command;
}

/* Sets off just as the link fails, so that the server has the tank standing still. */
static Command dash(const ScriptContext *script_context) {
    Command command = script_idle(script_context);
    command.drive = script_context->now_us > DASH_AT_US ? STICK_FULL : 0;
    return command;
}

static Command dash_and_swerve(const ScriptContext *script_context) {
    Command command = dash(script_context);
    command.turn = command.drive;
    return command;
}

static void near_then_far(Scenario *scenario, uint8_t round, Random *random) {
    (void)random;
    scenario->network = round == 0 ? "delay 50ms" : "delay 250ms";
}

static void then_die(Scenario *scenario, uint8_t round, Random *random) {
    (void)random;
    if (round == 1) {
        scenario->players = 2;
        scenario->duration_us = 6 * SECOND;
        scenario->impairments[0] = (Impairment){0};
        scenario->node_configs[0] = (NodeConfig){.script = script_weave, .stands_still = true};
        scenario->node_configs[1] = (NodeConfig){.script = script_snipe, .stands_still = true};
    }
}

static void each_steady_link(Scenario *scenario, uint8_t round, Random *random) {
    (void)random;
    static const char *const networks[] = {"perfect", "delay 80ms 15ms", "delay 40ms 5ms"};
    scenario->network = networks[round];
    scenario->frame_rate = round == 2 ? 30 : 0;
}

static void pause_each_end(Scenario *scenario, uint8_t round, Random *random) {
    (void)random;
    scenario->node_configs[round == 0 ? SERVER_NODE : 0].pause = (Span){SECOND, 3 * SECOND};
}

static void up_then_down(Scenario *scenario, uint8_t round, Random *random) {
    (void)random;
    const Span slow = round == 0 ? (Span){.at_us = 2 * SECOND} : (Span){0, 2 * SECOND};
    scenario->impairments[0] = (Impairment){
        .kind = IMPAIRMENT_SLOW, slow, .to = NODE(SERVER_NODE), .amount = 120 * MILLISECOND};
}

#define TIMING_JUDGES                                                                              \
    { commands_are_on_time, lead_is_short, input_clock_is_steady }

static const Check checks[] = {
    {.id = "6.1",
     .name = "keys-answer-at-once",
     .points = 12,
     .module = MODULE_PREDICTION,
     .part = 1,
     .scenario = {.players = 1,
                  .duration_us = 5 * SECOND,
                  .rules = {.map = MAP_RANGE},
                  .script = script_weave},
     .rounds = 2,
     .vary = near_then_far,
     .judges = {keys_answer_at_once, own_tank_follows_the_keys}},

    {.id = "6.2",
     .name = "needs-no-corrections",
     .points = 10,
     .needs = "6.1",
     .module = MODULE_PREDICTION,
     .part = 1,
     .scenario = {.players = 1,
                  .duration_us = 6 * SECOND,
                  .rules = {.map = MAP_RANGE},
                  .script = script_weave},
     .rounds = 2,
     .vary = near_then_far,
     .judges = {replays_are_right, nothing_is_corrected}},

    {.id = "6.3",
     .name = "scrapes-along-walls",
     .points = 7,
     .needs = "6.2",
     .module = MODULE_PREDICTION,
     .part = 1,
     .scenario = {.players = 1,
                  .duration_us = 8 * SECOND,
                  .network = "delay 80ms",
                  .rules = {.map = MAP_WAREHOUSE},
                  .script = scrape_walls},
     .judges = {replays_are_right, nothing_is_corrected}},

    {.id = "6.4",
     .name = "recovers-from-a-bump",
     .points = 10,
     .needs = "6.2",
     .module = MODULE_PREDICTION,
     .part = 1,
     .scenario = {.players = 2,
                  .duration_us = 11 * SECOND,
                  .network = "delay 60ms",
                  .rules = {.map = MAP_RANGE},
                  .node_configs = {[0] = {.script = script_idle}, [1] = {.script = ram}}},
     .judges = {replays_are_right, corrections_come_to_an_end}},

    {.id = "6.5",
     .name = "small-errors-fade",
     .points = 8,
     .needs = "6.4",
     .module = MODULE_PREDICTION,
     .part = 2,
     .scenario =
         {.players = 2,
          .duration_us = 4 * SECOND,
          .network = "delay 60ms",
          .rules = {.map = MAP_RANGE},
          .impairments =
              {{.kind = IMPAIRMENT_BLACKOUT,
                {DASH_AT_US, 200 * MILLISECOND},
                .to = NODE(SERVER_NODE)},
               /* So that one client learns of most of its error at once, and then of the rest. */
               {.kind = IMPAIRMENT_BLACKOUT, {DASH_AT_US, 200 * MILLISECOND}, .to = NODE(0)}},
          .node_configs = {[0] = {.script = dash}, [1] = {.script = dash_and_swerve}}},
     .judges = {small_errors_fade}},

    {.id = "6.6",
     .name = "large-errors-snap",
     .points = 7,
     .needs = "6.5",
     .module = MODULE_PREDICTION,
     .part = 2,
     .scenario = {.players = 1,
                  .duration_us = 4 * SECOND,
                  .network = "delay 60ms",
                  .rules = {MAP_RANGE, .endless_ammo = true},
                  .script = dash,
                  .impairments = {{.kind = IMPAIRMENT_BLACKOUT, {DASH_AT_US, 1200 * MILLISECOND}}}},
     .rounds = 2,
     .vary = then_die,
     .judges = {replays_are_right, large_errors_snap}},

    {.id = "6.7",
     .name = "shots-appear-once",
     .points = 9,
     .needs = "6.2",
     .module = MODULE_PREDICTION,
     .part = 3,
     .scenario = {.players = 1,
                  .duration_us = 8 * SECOND,
                  .network = "delay 100ms",
                  .rules = {.map = MAP_RANGE},
                  .script = script_spray},
     .judges = {shots_appear_once}},

    {.id = "6.8",
     .name = "a-replay-never-fires-again",
     .points = 6,
     .needs = "6.7",
     .module = MODULE_PREDICTION,
     .part = 3,
     .scenario = {.players = 2,
                  .duration_us = 7 * SECOND,
                  .network = "delay 200ms",
                  .links = {{"delay 200ms loss 30%", .to = NODE(SERVER_NODE)}},
                  .max_lost_in_a_row = 4,
                  .rules = {.map = MAP_RANGE},
                  .script = script_hold_fire},
     .judges = {replays_are_right, shots_appear_once}},

    {.id = "6.9",
     .name = "runs-just-far-enough-ahead",
     .points = 8,
     .needs = "6.2",
     .module = MODULE_PREDICTION,
     .part = 4,
     .scenario = {.players = 3, .duration_us = 9 * SECOND, .script = script_weave},
     .rounds = 3,
     .vary = each_steady_link,
     .judges = TIMING_JUDGES},

    {.id = "6.10",
     .name = "follows-steps-in-latency",
     .points = 7,
     .needs = "6.9",
     .module = MODULE_PREDICTION,
     .part = 4,
     .scenario =
         {.players = 1, .duration_us = 9 * SECOND, .network = "delay 30ms", .script = script_weave},
     .rounds = 2,
     .vary = up_then_down,
     .judges = TIMING_JUDGES},

    {.id = "6.11",
     .name = "follows-a-drifting-clock",
     .points = 5,
     .needs = "6.9",
     .module = MODULE_PREDICTION,
     .part = 4,
     .scenario = {.players = 2,
                  .duration_us = 12 * SECOND,
                  .network = "delay 30ms 5ms",
                  .script = script_weave,
                  .node_configs = {[0] = {.drift_ppm = 10000}, [1] = {.drift_ppm = -10000}}},
     .judges = TIMING_JUDGES},

    {.id = "6.12",
     .name = "recovers-from-a-pause",
     .points = 6,
     .needs = "6.10",
     .module = MODULE_PREDICTION,
     .part = 4,
     .scenario = {.players = 1,
                  .duration_us = 11 * SECOND,
                  .network = "delay 30ms",
                  .script = script_weave},
     .rounds = 2,
     .vary = pause_each_end,
     .judges = TIMING_JUDGES},

    {.id = "6.13",
     .name = "passes-the-sanitizers",
     .points = 5,
     .needs = "6.1",
     .module = MODULE_PREDICTION,
     .scenario = {.players = 2,
                  .duration_us = 5 * SECOND,
                  .network = "delay 70ms 65ms loss 10% duplicate 10%",
                  .script = script_shell,
                  .impairments = {{.kind = IMPAIRMENT_BLACKOUT,
                                   {SECOND, 2800 * MILLISECOND},
                                   .from = NODE(SERVER_NODE)}}},
     .sanitized = true},
    UNIT_TEST_CHECK("6.14", MODULE_PREDICTION),
};

_Static_assert(COUNT_OF(checks) <= MAX_CHECKS, "a result has room for each check");
const Checks lab_6_checks = {checks, COUNT_OF(checks)};
