#include "sim/measure/rounds.h"

static bool shows_the_result(const View *view, const World *world) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(view->shown, player) &&
            view->tanks[player].tank.score != world->tanks[player].score) {
            return false;
        }
    }
    return view->shown == world->present && view->match.phase == PHASE_VICTORY &&
           view->match.round == world->match.round && view->match.winner == world->match.winner;
}

void rounds_observe(RoundsMeter *meter, const Truth *truth, const Frame *frame) {
    const TruthTick *now = truth_now(truth, 0);
    NodeSet playing = 0;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        playing |=
            NODE(now->nodes[player]) & run_players(&truth->info) & ~truth->info.scripted_peers;
    }

    const bool is_won = now->world.match.phase == PHASE_VICTORY;
    if (is_won && !meter->is_showing) {
        meter->yet_to_see = playing;
    } else if (!is_won && meter->is_showing) {
        meter->victories++;
        meter->disputes += players_count((PlayerSet)(meter->yet_to_see & playing));
    }
    meter->is_showing = is_won;

    FOR_EACH_NODE (node, is_won ? meter->yet_to_see & frame->stepped : 0) {
        if (shows_the_result(&frame->nodes[node].output.view, &now->world)) {
            meter->yet_to_see &= ~NODE(node);
        }
    }
}
