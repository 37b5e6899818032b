#include "sim/measure/controls.h"

#include "base/integers.h"

static void follow_screen(OwnTankClock *clock, const View *view, Micros now_us) {
    const SeenTank *own = view_own_tank(view);
    if (own == NULL) {
        return;
    }
    const Tick tick = tick_at(own->when);
    for (int64_t passed = int_max(clock->reached, (int64_t)tick - MEMORY_TICKS); passed < tick;
         passed++) {
        clock->reached_us[(passed + 1) % MEMORY_TICKS] = now_us;
    }
    clock->reached = tick;
}

/* A command shows once the player's own tank is drawn at or after the tick that applied it. With
 * prediction that is before the server has played the tick. A key that is only being held has no
 * effect to wait for, so only changes are timed. */
static void time_commands(ControlsMeter *meter, const InputLog *presses, NodeId node) {
    OwnTankClock *clock = &meter->clocks[node];
    if (clock->timed > presses->applied || presses->applied - clock->timed > MEMORY_TICKS) {
        clock->timed = presses->applied;
    }
    for (; clock->timed < presses->applied; clock->timed++) {
        const LoggedInput *press = input_log_at(presses, clock->timed + 1);
        if (press != NULL && press->applied_at > clock->reached) {
            break;
        }
        if (press != NULL && press->is_change) {
            const Micros shown_us = clock->reached_us[press->applied_at % MEMORY_TICKS];
            const Micros delay_us = int_max(shown_us - press->pressed_us, 0);
            durations_add(&meter->delay, delay_us);
            durations_add(&meter->delay_of[node], delay_us);
        }
    }
}

void controls_observe(ControlsMeter *meter, const Truth *truth, const Frame *frame) {
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info)) {
        meter->on_time.out_of += frame->nodes[node].output.journal.issued_count;
        follow_screen(&meter->clocks[node], &frame->nodes[node].output.view, frame->now_us);
        time_commands(meter, &truth->presses[node], node);
    }
    for (size_t i = 0; i < truth->fresh_count; i++) {
        const TruthTick *moment = truth->fresh[i].moment;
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
