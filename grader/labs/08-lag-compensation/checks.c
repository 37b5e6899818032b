/* Lab 8's checks. Those of parts 1 and 2 pass while no claim is validated. */
#include "game/weapon.h"
#include "grader/labs/08-lag-compensation/scripted_sniper.h"
#include "grader/labs/08-lag-compensation/shot_judges.h"
#include "grader/referee/check.h"

/* A graze passes this far inside or outside the edge of a hull: twice what the judge lets off. */
enum { GRAZE = 6, FIRE_EVERY_TICKS = 53, ABOUT_TO_RESPAWN = 5 };

/* The nearest living enemy who has no railgun out, so that shooters leave each other alone. */
static const Tank *find_target(const View *view, const Tank *own) {
    const Tank *nearest = NULL;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const Tank *tank = &view->tanks[player].tank;
        if (view_shows_enemy(view, player) && tank->weapon != WEAPON_RAILGUN &&
            (nearest == NULL || vec_distance(own->position, tank->position) <
                                    vec_distance(own->position, nearest->position))) {
            nearest = tank;
        }
    }
    return nearest;
}

/* Swings out from the target's centre to one edge. `choice` picks the side, and a hit or a miss. */
static Angle aim_to_graze(Vec from, const Tank *target, uint32_t choice) {
    const int step = choice % 2 == 0 ? 1 : -1;
    const bool hits = choice / 2 % 2 == 0;
    Angle aim = vec_angle(vec_sub(target->position, from));
    int32_t distance = 0;
    for (int left = QUARTER_TURN;
         left > 0 && tank_ray_hit(target, from, aim, hits ? -GRAZE : GRAZE, &distance); left--) {
        aim = angle_wrap(aim + step);
    }
    return hits ? angle_wrap(aim - step) : aim;
}

/* The trigger is down for two ticks, so that a slow frame cannot step over it. */
static Command graze(const ScriptContext *script_context) {
    const uint32_t beat = tick_at(script_context->now_us) + script_context->salt % FULL_TURN;
    const SeenTank *own = view_own_tank(script_context->view);
    const Tank *target = own != NULL ? find_target(script_context->view, &own->tank) : NULL;
    Command command = {.weapon = WEAPON_RAILGUN};
    if (target != NULL && beat % FIRE_EVERY_TICKS < 2) {
        command.aim = aim_to_graze(own->tank.position, target, beat / FIRE_EVERY_TICKS);
        command.fire = true;
    }
    return command;
}

/* Every player who runs this fires in the same frame. */
static Command snipe_in_volleys(const ScriptContext *script_context) {
    Command command = script_snipe(script_context);
    command.fire = tick_at(script_context->now_us) % FIRE_EVERY_TICKS == 0;
    return command;
}

/* Destroys the other tank, and shoots its wreck just before it goes from the screen. */
static Command shoot_the_wreck(const ScriptContext *script_context) {
    const View *view = script_context->view;
    const SeenTank *own = view_own_tank(view);
    Command command = {.weapon = WEAPON_RAILGUN};
    const PlayerId other = view->self == 0 ? 1 : 0;
    if (own != NULL && players_has(view->shown, other)) {
        const Tank *target = &view->tanks[other].tank;
        command.aim = vec_angle(vec_sub(target->position, own->tank.position));
        command.fire = own->tank.reload == 0 && target->respawn <= ABOUT_TO_RESPAWN;
    }
    return command;
}

static void then_lie_outright(Scenario *scenario, uint8_t round, Random *random) {
    (void)random;
    if (round == 1) {
        scenario->view_ahead_us = 0;
        scenario->max_rewind_us = SECOND;
        scenario->players = 6;
        for (NodeId node = 0; node < scenario->players; node++) {
            scenario->node_configs[node] =
                (NodeConfig){.scripted_peer = node < 3 ? NULL : &scripted_peer_false_view_times};
        }
    }
}

#define EDGE_SHOOTERS                                                                              \
    .script = script_weave,                                                                        \
    .node_configs = {{.script = graze}, {.script = graze}, {.script = graze}}

static const Check checks[] = {
    {.id = "8.1",
     .name = "clean-hits-land",
     .points = 15,
     .module = MODULE_COMPENSATION,
     .part = 1,
     .scenario = {RANGE(4, 8), .network = "delay 100ms", .script = script_weave,
                  .node_configs = {{.script = script_snipe, .stands_still = true},
                                   {.script = graze}}},
     .judges = {clear_shots_are_right}},

    {.id = "8.2",
     .name = "grazes-are-judged-exactly",
     .points = 15,
     .needs = "8.1",
     .module = MODULE_COMPENSATION,
     .part = 1,
     .scenario = {RANGE(5, 13), .network = "delay 125ms", .frame_rate = 45, EDGE_SHOOTERS},
     .judges = {every_shot_is_right}},

    {.id = "8.3",
     .name = "hulls-turn-back-too",
     .points = 10,
     .needs = "8.1",
     .module = MODULE_COMPENSATION,
     .part = 1,
     .scenario = {RANGE(4, 7), .network = "delay 50ms", .script = script_weave,
                  .node_configs = {{.script = graze},
                                   {.script = graze},
                                   {.stands_still = true},
                                   {.stands_still = true}}},
     .judges = {every_shot_is_right}},

    {.id = "8.4",
     .name = "follows-the-drawn-path",
     .points = 10,
     .needs = "8.2",
     .module = MODULE_COMPENSATION,
     .part = 1,
     .scenario = {RANGE(5, 10), .network = "delay 20ms", .snapshot_ticks = 12,
                  .max_rewind_us = SECOND, EDGE_SHOOTERS},
     .judges = {every_shot_is_right}},

    {.id = "8.5",
     .name = "shooters-stay-in-the-present",
     .points = 10,
     .needs = "8.1",
     .module = MODULE_COMPENSATION,
     .part = 2,
     .scenario = {RANGE(4, 8), .network = "delay 100ms", .script = snipe_in_volleys},
     .judges = {every_shot_is_right}},

    {.id = "8.6",
     .name = "never-across-a-death",
     .points = 10,
     .needs = "8.1",
     .module = MODULE_COMPENSATION,
     .part = 2,
     .scenario = {RANGE(2, 10), .network = "delay 100ms",
                  .node_configs = {{.script = shoot_the_wreck}, {.script = script_weave}}},
     .judges = {wrecks_take_no_hits}},

    {.id = "8.7",
     .name = "caps-the-rewind",
     .points = 8,
     .needs = "8.2",
     .module = MODULE_COMPENSATION,
     .part = 3,
     .scenario = {RANGE(4, 8), .network = "delay 200ms", .max_rewind_us = 200 * MILLISECOND,
                  .script = script_weave,
                  .node_configs = {{.script = script_snipe},
                                   {.script = script_snipe},
                                   {.script = script_snipe, .stands_still = true},
                                   {.script = script_idle}}},
     .judges = {bad_claims_are_clamped}},

    {.id = "8.8",
     .name = "backdating-gains-nothing",
     .points = 10,
     .needs = "8.7",
     .module = MODULE_COMPENSATION,
     .part = 3,
     .scenario = {RANGE(4, 9), .network = "delay 20ms", .view_ahead_us = -450 * MILLISECOND,
                  .script = script_weave,
                  .node_configs = {{.script = script_snipe, .stands_still = true},
                                   {.script = graze}}},
     .rounds = 2,
     .vary = then_lie_outright,
     .judges = {bad_claims_are_clamped}},

    {.id = "8.9",
     .name = "believes-honest-players",
     .points = 7,
     .needs = "8.7",
     .module = MODULE_COMPENSATION,
     .part = 3,
     .scenario = {RANGE(4, 12), .network = "delay 200ms 10ms loss 15%", .max_lost_in_a_row = 3,
                  .script = script_weave, .node_configs = {{.script = graze}, {.script = graze}}},
     .judges = {every_shot_is_right}},

    {.id = "8.10",
     .name = "passes-the-sanitizers",
     .points = 5,
     .needs = "8.1",
     .module = MODULE_COMPENSATION,
     .part = 3,
     .scenario = {RANGE(3, 8), .network = "delay 20ms", .script = script_weave,
                  .node_configs = {{.script = graze},
                                   {.scripted_peer = &scripted_peer_false_view_times}}},
     .sanitized = true},
    UNIT_TEST_CHECK("8.11", MODULE_COMPENSATION),
};

_Static_assert(COUNT_OF(checks) <= MAX_CHECKS, "a result has room for each check");
const Checks lab_8_checks = {checks, COUNT_OF(checks)};
