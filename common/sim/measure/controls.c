#include "sim/measure/controls.h"

#include "base/integers.h"

/* A command shows once the player's own tank is drawn at or after the tick that applied it. A key
 * that is only being held has no effect to wait for, so only changes are timed. */
static void time_commands(ControlsMeter *meter, const Presses *presses, const Frame *frame,
                          NodeId node) {
    const SeenTank *own = view_own_tank(&frame->nodes[node].output.view);
    Tick *shown = &meter->shown[node];
    if (*shown > presses->applied || presses->applied - *shown > MEMORY_TICKS) {
        *shown = presses->applied;
    }
    for (; own != NULL && *shown < presses->applied; ++*shown) {
        const Press *press = presses_at(presses, *shown + 1);
        if (press != NULL && own->when < tick_time(press->applied_at)) {
            break;
        }
        if (press != NULL && press->is_change) {
            durations_add(&meter->delay, frame->now_us - press->pressed_us);
            durations_add(&meter->delay_of[node], frame->now_us - press->pressed_us);
        }
    }
}

void controls_observe(ControlsMeter *meter, const Truth *truth, const Frame *frame) {
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info)) {
        meter->on_time.out_of += frame->nodes[node].output.journal.issued_count;
        time_commands(meter, &truth->presses[node], frame, node);
    }
    for (size_t i = 0; i < truth->fresh_count; i++) {
        const Moment *moment = truth->fresh[i].moment;
        for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
            meter->on_time.count += moment->stamps[player] == moment->world.tick;
        }
    }
}

Share controls_on_time(const ControlsMeter *meter, const Truth *truth) {
    Share share = meter->on_time;
    FOR_EACH_NODE (node, run_players(&truth->info)) {
        const int64_t ahead =
            (int64_t)truth->presses[node].newest - truth_now(truth, node)->world.tick;
        share.out_of -= int_clamp(ahead, 0, share.out_of - share.count);
    }
    return share;
}
