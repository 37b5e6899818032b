#include "ui/reel/still.h"

#include "base/integers.h"

static void show(Screen *screen, const View *view, const Sparks *sparks, Micros now_us) {
    effects_observe(&screen->effects, &screen->view, view, sparks, now_us);
    screen->view = *view;
}

/* The tick that the server went back to. */
static Tick judged_at(const Truth *truth, const Moment *moment, PlayerId shooter) {
    const MatchConfig *match = &truth->info.match;
    const GameTime present = tick_time(moment->world.tick - 1);
    const NodeId node = moment->nodes[shooter];
    const Press *press =
        node != NO_NODE ? presses_at(&truth->presses[node], moment->stamps[shooter]) : NULL;
    const bool rewinds = match->stage >= STAGE_LAG_COMPENSATION && !match->clients_cheat &&
                         match_uses_lab(match, STAGE_LAG_COMPENSATION);
    return tick_at(rewinds && press != NULL ? int_clamp(press->sight.when + TICK_US / 2,
                                                        present - match->max_rewind_us, present)
                                            : present);
}

static void note_verdict(Verdict *verdict, const Truth *truth, const Moment *moment,
                         PlayerId shooter) {
    const Tick tick = judged_at(truth, moment, shooter);
    *verdict = (Verdict){.at_us = moment->at_us,
                         .shooter = shooter,
                         .victim = tick_input_victim(&moment->input, shooter),
                         .rewound_us = tick_time(moment->world.tick - 1 - tick)};
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const Tank *tank = truth_tank(truth, player, tick);
        if (player != shooter && tank != NULL && tank_is_alive(tank)) {
            verdict->boxed = players_with(verdict->boxed, player);
            verdict->boxes[player] = tank_pose(tank);
        }
    }
}

static void follow_verdicts(Verdict *verdict, const Truth *truth) {
    for (const FreshTick *fresh = truth->fresh; fresh < truth->fresh + truth->fresh_count;
         fresh++) {
        for (uint32_t i = 0; i < fresh->events.count; i++) {
            const Event *event = &fresh->events.list[i];
            if (event->kind == EVENT_SHOT && event->other == WEAPON_RAILGUN) {
                note_verdict(verdict, truth, fresh->moment, event->player);
            }
        }
    }
}

static void follow_expanses(Still *still, const Truth *truth, const Frame *frame) {
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info)) {
        if (nodes_have(frame->started, node)) {
            still->expanses[node]->atlas = (Atlas){0};
        }
        expanse_follow_player(still->expanses[node], truth, &frame->nodes[node].output.annex);
    }
    expanse_follow_truth(still->expanses[TRUTH_SCREEN], truth, frame);
}

void still_follow(Still *still, const Truth *truth, const Frame *frame) {
    still->now_us = frame->now_us;
    if (still->expanses[TRUTH_SCREEN] != NULL) {
        follow_expanses(still, truth, frame);
    }
    FOR_EACH_NODE (node, run_players(&truth->info)) {
        Screen *screen = &still->screens[node];
        const NodeFrame *step = &frame->nodes[node];
        if (nodes_have(frame->started, node)) {
            *screen = (Screen){0};
        }
        screen->is_running = nodes_have(frame->running, node);
        if (nodes_have(frame->stepped, node)) {
            show(screen, &step->output.view, run_sparks(&truth->info, &step->output),
                 frame->now_us);
            screen->keys = step->input.controls.keys;
            screen->readout = step->output.readout;
            backstage_observe(&screen->backstage, &truth->info, step, frame->now_us);
        }
    }

    View view;
    Screen *screen = &still->screens[TRUTH_SCREEN];
    truth_view(&view, truth, frame);
    show(screen, &view, NULL, frame->now_us);
    screen->is_running = true;
    if (run_server(&truth->info) != NO_NODE) {
        screen->readout = frame->nodes[run_server(&truth->info)].output.readout;
        follow_verdicts(&still->verdict, truth);
    }
}

void still_develop(Still *copy, const Still *still, const Measures *measures) {
    copy->now_us = still->now_us;
    copy->verdict = still->verdict;
    copy->screens[TRUTH_SCREEN] = still->screens[TRUTH_SCREEN];
    FOR_EACH_NODE (node, run_players(&measures->truth->info)) {
        copy->screens[node] = still->screens[node];
        copy->screens[node].input_delay_ms =
            durations_median_ms(&measures->controls.delay_of[node]);
    }
    for (NodeId node = 0; node < MAX_NODES; node++) {
        if (still->expanses[node] != NULL) {
            expanse_copy(copy->expanses[node], still->expanses[node],
                         measures->truth->info.match.stage);
        }
    }
    for (MeasureId id = 0; id < MEASURE_COUNT; id++) {
        copy->measures[id] = measures_reported(measures, id);
    }
    copy->disputed_shots = measures->hits.agreed.out_of - measures->hits.agreed.count;
    copy->hits_behind_cover = measures->cover.behind_cover.count;
}
