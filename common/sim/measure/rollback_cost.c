#include "sim/measure/rollback_cost.h"

#include "base/integers.h"

/* Further in one frame than it can drive, by this much. */
enum { JUMP_DISTANCE = TILE / 8 };

static void count_jumps(GuessesMeter *meter, NodeId node, const View *view, Micros now_us) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const Tank *tank = &view->tanks[player].tank;
        const LastDrawn last = meter->last[node][player];
        const bool is_shown = player != view->self && players_has(view->shown, player);
        meter->last[node][player] = (LastDrawn){is_shown, now_us, tank->position, tank->spawns};
        if (is_shown && last.shown && last.spawns == tank->spawns) {
            const int64_t reach = TANK_TOP_SPEED * ((now_us - last.at_us + TICK_US - 1) / TICK_US);
            share_add(&meter->jumps,
                      vec_distance(tank->position, last.position) > reach + JUMP_DISTANCE);
        }
    }
}

void guesses_observe(GuessesMeter *meter, const Truth *truth, const Frame *frame) {
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info)) {
        const View *view = &frame->nodes[node].output.view;
        const SeenTank *own = view_own_tank(view);
        count_jumps(meter, node, view, frame->now_us);
        if (own != NULL) {
            meter->ticks[node] += (int64_t)tick_at(own->when) - truth->played[node];
            meter->frames[node]++;
        }
    }
}

Figure guesses_deepest_mean(const GuessesMeter *meter) {
    Figure deepest = {0};
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        const Figure mean = figure_ratio(meter->ticks[node], meter->frames[node]);
        deepest = mean.known && mean.thousandths >= deepest.thousandths ? mean : deepest;
    }
    return deepest;
}
