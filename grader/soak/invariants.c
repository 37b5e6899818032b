#include "grader/soak/invariants.h"

#include "base/integers.h"

#include <inttypes.h>

/* Time enough to join, or to get over a blackout, on the worst of the networks. */
#define PATIENCE_US (10 * SECOND)

/* Time enough for a big world to come. Lab 9 needs it too: its throttle takes a longer route for a
 * queue, and sends no creatures until it has forgotten the old one. */
#define LONG_PATIENCE_US (60 * SECOND)

typedef struct {
    const Scenario *scenario;
    const Measures *measures;
    const Truth *truth;
    const Frame *frame;
} Invariants;

static bool journals_are_true(const Invariants *invariants, Problem *problem) {
    const Violation *violation = &invariants->truth->violation;
    return violation->kind == VIOLATION_NONE ||
           problem_set(problem, "%s %.900s",
                       run_node_name(&invariants->truth->info, violation->node).text,
                       violation->what.text);
}

static bool worlds_agree(const Invariants *invariants, Problem *problem) {
    return invariants->truth->desyncs == 0 ||
           problem_set(problem, "the worlds differed at tick %" PRIu32,
                       invariants->truth->first_desync);
}

static bool the_game_goes_on(const Invariants *invariants, Problem *problem) {
    const TruthTick *newest = truth_now(invariants->truth, 0);
    return invariants->frame->now_us - newest->at_us < PATIENCE_US ||
           problem_set(problem, "the game had stopped at tick %" PRIu32, newest->world.tick);
}

/* Only a player with a seat must receive events, so the rules about events need this one. */
static bool everyone_plays(const Invariants *invariants, Problem *problem) {
    const Micros now_us = invariants->frame->now_us;
    FOR_EACH_NODE (node, invariants->frame->running & run_players(&invariants->truth->info)) {
        const NodeConfig *node_config = &invariants->scenario->node_configs[node];
        const bool is_due = now_us >= node_config->start_us + PATIENCE_US &&
                            (node_config->leave_us == 0 || now_us < node_config->leave_us);
        const bool plays = nodes_have(invariants->measures->game_events.listening, node) &&
                           view_own_tank(&invariants->frame->nodes[node].output.view) != NULL;
        if (is_due && !plays) {
            return problem_set(problem, "player %u was not in the game", node);
        }
    }
    return true;
}

static bool no_event_is_lost(const Invariants *invariants, Problem *problem) {
    return game_events_lost(&invariants->measures->game_events,
                            invariants->frame->now_us - PATIENCE_US) == 0 ||
           problem_set(problem, "an event had been lost");
}

static bool no_event_is_repeated(const Invariants *invariants, Problem *problem) {
    const GameEventsMeter *game_events = &invariants->measures->game_events;
    return game_events->repeated == 0 ||
           problem_set(problem, "player %u had been shown an event twice",
                       game_events->repeated_to);
}

static bool creatures_are_right(const Invariants *invariants, Problem *problem) {
    const DrawError *worst = &invariants->measures->creatures.worst;
    return worst->for_us < LONG_PATIENCE_US ||
           problem_set(problem, "player %u had drawn creature %u wrongly for %" PRId64 " s",
                       worst->node, worst->id, worst->for_us / SECOND);
}

static bool has_true_terrain(const Joiner *joiner, const Invariants *invariants) {
    const TrueTerrain *terrain = invariants->truth->large_world.terrain;
    const Tick now = truth_now(invariants->truth, 0)->world.tick;
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        if (tick_time(now - terrain->changed_at[chunk]) >= PATIENCE_US &&
            terrain_meter_differs(joiner, invariants->truth, chunk)) {
            return false;
        }
    }
    return joiner->digest_table.count == CHUNK_COUNT;
}

static bool the_terrain_is_right(const Invariants *invariants, Problem *problem) {
    const TerrainMeter *meter = &invariants->measures->terrain;
    FOR_EACH_NODE (node, invariants->truth->large_world.terrain != NULL ? meter->joiners : 0) {
        const Joiner *joiner = &meter->of[node];
        if (invariants->frame->now_us >= joiner->started_us + LONG_PATIENCE_US &&
            !has_true_terrain(joiner, invariants)) {
            return problem_set(problem, "player %u did not have the server's terrain", node);
        }
    }
    return true;
}

static bool (*const rules[])(const Invariants *invariants, Problem *problem) = {
    journals_are_true, worlds_agree,         the_game_goes_on,    everyone_plays,
    no_event_is_lost,  no_event_is_repeated, creatures_are_right, the_terrain_is_right,
};

bool invariants_check(const Scenario *scenario, const Measures *measures, const Frame *frame,
                      Problem *problem) {
    const Invariants invariants = {scenario, measures, measures->truth, frame};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (!rules[i](&invariants, problem)) {
            return false;
        }
    }
    return true;
}
