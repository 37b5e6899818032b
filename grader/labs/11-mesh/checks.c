/* Lab 11's checks. In most, the players are near each other and far from the server. */
#include "grader/labs/11-mesh/drawing_judges.h"
#include "grader/labs/11-mesh/freshness_judges.h"
#include "grader/labs/11-mesh/motion_judge.h"
#include "grader/labs/11-mesh/trust_judges.h"
#include "grader/referee/check.h"
#include "grader/referee/judges.h"
#include "grader/referee/scripted_electives.h"

#define FAR_SERVER                                                                                 \
    { "delay 100ms", .either = NODE(SERVER_NODE) }
#define CUT(one, other, ...)                                                                       \
    {                                                                                              \
        .kind = IMPAIRMENT_BLACKOUT, .span = {.at_us = __VA_ARGS__}, .from = NODE(one),            \
        .to = NODE(other)                                                                          \
    }

enum { MONTH_TICKS = 30 * 24 * 3600 * TICKS_PER_SECOND };

/* At the highest rates the jitter is longer than an interval, so MOTIONs overtake each other. */
static void then_try_extreme_rates(Scenario *scenario, uint8_t round, Random *random) {
    (void)random;
    if (round > 0) {
        scenario->players = 2;
        scenario->duration_us = 6 * SECOND;
        scenario->links[0] = (LinkChange){.network = "delay 30ms 15ms"};
        scenario->frame_rate = round == 1 ? 240 : 20;
        scenario->snapshot_ticks = round == 1 ? 1 : MAX_SNAPSHOT_TICKS;
    }
}

static void then_pause_a_player(Scenario *scenario, uint8_t round, Random *random) {
    (void)random;
    if (round == 1) {
        scenario->duration_us = 10 * SECOND;
        scenario->impairments[0] = scenario->impairments[1] = (Impairment){0};
        scenario->node_configs[1].pause = (Span){2 * SECOND, SECOND};
    }
}

static const Check checks[] = {
    {.id = "11.1",
     .name = "takes-the-short-way",
     .points = 18,
     .module = MODULE_MESH,
     .part = 1,
     .scenario = {RANGE(2, 7), .network = NEAR, .links = {FAR_SERVER}, .script = script_weave},
     .judges = {motion_takes_the_short_way, fresh_tanks_are_in_place}},

    {.id = "11.2",
     .name = "follows-the-protocol",
     .points = 10,
     .needs = "11.1",
     .module = MODULE_MESH,
     .part = 1,
     .scenario = {RANGE(4, 5), .hosted = true, .network = "delay 50ms", .script = script_weave},
     .judges = {packets_are_well_formed, motion_goes_to_everyone}},

    {.id = "11.3",
     .name = "each-path-has-its-clock",
     .points = 12,
     .needs = "11.1",
     .module = MODULE_MESH,
     .part = 1,
     .scenario = {RANGE(4, 9), .network = "delay 10ms 5ms loss 5% duplicate 5%",
                  .max_lost_in_a_row = 1,
                  .links = {{"delay 70ms 10ms", .either = NODE(3)}, FAR_SERVER},
                  .first_tick = MONTH_TICKS, .script = script_weave},
     .rounds = 3,
     .vary = then_try_extreme_rates,
     .judges = {motion_is_sent_once, motion_takes_the_short_way,
                tanks_follow_the_rules_and_never_jump}},

    {.id = "11.4",
     .name = "newcomers-inherit-nothing",
     .points = 7,
     .needs = "11.2",
     .module = MODULE_MESH,
     .part = 1,
     .scenario = {RANGE(4, 10), .seats = 3, .network = NEAR,
                  .links = {{"delay 60ms", .either = NODE(3)}, FAR_SERVER}, .script = script_weave,
                  .node_configs = {[2] = {.leave_us = 3 * SECOND, .stop_us = 3500 * MILLISECOND},
                                   [3] = {.start_us = 3200 * MILLISECOND}}},
     .judges = {motion_is_sent_once, tanks_follow_the_mesh_rules, motion_takes_the_short_way}},

    {.id = "11.5",
     .name = "falls-back-to-the-server",
     .points = 12,
     .needs = "11.1",
     .module = MODULE_MESH,
     .part = 2,
     .scenario = {RANGE(4, 8), .network = NEAR, .links = {FAR_SERVER}, .script = script_weave,
                  .impairments = {CUT(0, 1, 0), CUT(1, 0, 0), CUT(2, 3, 0), CUT(0, 2, 5 * SECOND),
                                  CUT(2, 0, 5 * SECOND)}},
     .judges = {motion_is_sent_once, tanks_follow_the_mesh_rules, motion_takes_the_short_way}},

    {.id = "11.6",
     .name = "comes-back-to-the-mesh",
     .points = 8,
     .needs = "11.5",
     .module = MODULE_MESH,
     .part = 2,
     .scenario = {RANGE(2, 14), .network = NEAR, .links = {FAR_SERVER}, .script = script_weave,
                  .impairments = {CUT(0, 1, 2 * SECOND, 6 * SECOND),
                                  CUT(1, 0, 2 * SECOND, 6 * SECOND)}},
     .rounds = 2,
     .vary = then_pause_a_player,
     .judges = {motion_is_sent_once, tanks_follow_the_rules_and_never_jump,
                motion_takes_the_short_way}},

    {.id = "11.7",
     .name = "stays-behind-the-present",
     .points = 5,
     .needs = "11.3",
     .module = MODULE_MESH,
     .part = 2,
     .scenario = {RANGE(2, 6), .network = NEAR,
                  .links = {{"delay 250ms", .from = NODE(1), .to = NODE(SERVER_NODE)}},
                  .script = script_weave},
     .judges = {tanks_follow_the_mesh_rules}},

    {.id = "11.8",
     .name = "the-server-still-decides",
     .points = 10,
     .needs = "11.3",
     .module = MODULE_MESH,
     .part = 3,
     .scenario = {RANGE(4, 14), .network = NEAR, .links = {FAR_SERVER}},
     .judges = {only_the_server_decides, tanks_follow_the_mesh_rules}},

    {.id = "11.9",
     .name = "hits-still-agree",
     .points = 6,
     .needs = "11.3",
     .module = MODULE_MESH,
     .part = 3,
     .scenario = {RANGE(4, 20), .network = NEAR, .links = {FAR_SERVER}, .script = script_snipe},
     .judges = {direct_shots_agree}},

    {.id = "11.10",
     .name = "doubts-a-liar",
     .points = 7,
     .needs = "11.3",
     .module = MODULE_MESH,
     .part = 3,
     .scenario = {RANGE(2, 10), .network = NEAR, .links = {FAR_SERVER}, .script = script_idle,
                  .node_configs = {[1] = {.scripted_peer = &scripted_peer_teleporter}}},
     .judges = {tanks_follow_the_mesh_rules, liar_is_doubted}},

    {.id = "11.11",
     .name = "passes-the-sanitizers",
     .points = 5,
     .needs = "11.1",
     .module = MODULE_MESH,
     .scenario = {RANGE(4, 5), .seats = 3, .network = "delay 20ms 15ms loss 10% duplicate 10%",
                  .script = script_skirmish,
                  .node_configs = {[1] = {.scripted_peer = &scripted_peer_teleporter},
                                   [2] = {.leave_us = 2 * SECOND},
                                   [3] = {.start_us = 3 * SECOND}},
                  .impairments = {{.kind = IMPAIRMENT_CUT_SHORT, .amount = 12},
                                  {.kind = IMPAIRMENT_GARBAGE}}},
     .sanitized = true},
    UNIT_TEST_CHECK("11.12", MODULE_MESH),
};
_Static_assert(COUNT_OF(checks) <= MAX_CHECKS, "a result has room for each check");

const Checks lab_11_checks = {.list = checks, .count = COUNT_OF(checks)};
