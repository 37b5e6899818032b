#include "grader/soak/vigil.h"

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
} Vigil;

static bool journals_are_true(const Vigil *vigil, Problem *problem) {
    const Offence *offence = &vigil->truth->offence;
    return offence->kind == OFFENCE_NONE ||
           problem_set(problem, "%s %.900s", run_node_name(&vigil->truth->info, offence->node).text,
                       offence->what.text);
}

static bool worlds_agree(const Vigil *vigil, Problem *problem) {
    return vigil->truth->desyncs == 0 ||
           problem_set(problem, "the worlds differed at tick %" PRIu32, vigil->truth->first_desync);
}

static bool the_game_goes_on(const Vigil *vigil, Problem *problem) {
    const Moment *newest = truth_now(vigil->truth, 0);
    return vigil->frame->now_us - newest->at_us < PATIENCE_US ||
           problem_set(problem, "the game had stopped at tick %" PRIu32, newest->world.tick);
}

/* Nobody is owed news without a seat, so the rules about news need this one. */
static bool everyone_plays(const Vigil *vigil, Problem *problem) {
    const Micros now_us = vigil->frame->now_us;
    FOR_EACH_NODE (node, vigil->frame->running & run_players(&vigil->truth->info)) {
        const Actor *actor = &vigil->scenario->actors[node];
        const bool is_due = now_us >= actor->start_us + PATIENCE_US &&
                            (actor->leave_us == 0 || now_us < actor->leave_us);
        const bool plays = nodes_have(vigil->measures->news.listening, node) &&
                           view_own_tank(&vigil->frame->nodes[node].output.view) != NULL;
        if (is_due && !plays) {
            return problem_set(problem, "player %u was not in the game", node);
        }
    }
    return true;
}

static bool no_news_is_lost(const Vigil *vigil, Problem *problem) {
    return news_lost(&vigil->measures->news, vigil->frame->now_us - PATIENCE_US) == 0 ||
           problem_set(problem, "an event had been lost");
}

static bool no_news_is_repeated(const Vigil *vigil, Problem *problem) {
    const NewsMeter *news = &vigil->measures->news;
    return news->repeated == 0 ||
           problem_set(problem, "player %u had been shown an event twice", news->repeated_to);
}

static bool creatures_are_right(const Vigil *vigil, Problem *problem) {
    const Blemish *worst = &vigil->measures->creatures.worst;
    return worst->for_us < LONG_PATIENCE_US ||
           problem_set(problem, "player %u had drawn creature %u wrongly for %" PRId64 " s",
                       worst->node, worst->id, worst->for_us / SECOND);
}

static bool has_true_ground(const Joiner *joiner, const Vigil *vigil) {
    const TrueLand *land = vigil->truth->wilds.land;
    const Tick now = truth_now(vigil->truth, 0)->world.tick;
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        if (tick_time(now - land->changed_at[chunk]) >= PATIENCE_US &&
            ground_differs(joiner, vigil->truth, chunk)) {
            return false;
        }
    }
    return joiner->atlas.count == CHUNK_COUNT;
}

static bool the_ground_is_right(const Vigil *vigil, Problem *problem) {
    const GroundMeter *ground = &vigil->measures->ground;
    FOR_EACH_NODE (node, vigil->truth->wilds.land != NULL ? ground->joiners : 0) {
        const Joiner *joiner = &ground->of[node];
        if (vigil->frame->now_us >= joiner->started_us + LONG_PATIENCE_US &&
            !has_true_ground(joiner, vigil)) {
            return problem_set(problem, "player %u did not have the server's ground", node);
        }
    }
    return true;
}

static bool (*const rules[])(const Vigil *vigil, Problem *problem) = {
    journals_are_true, worlds_agree,        the_game_goes_on,    everyone_plays,
    no_news_is_lost,   no_news_is_repeated, creatures_are_right, the_ground_is_right,
};

bool vigil_keep(const Scenario *scenario, const Measures *measures, const Frame *frame,
                Problem *problem) {
    const Vigil vigil = {scenario, measures, measures->truth, frame};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (!rules[i](&vigil, problem)) {
            return false;
        }
    }
    return true;
}
