#include "sim/measure/motion.h"

/* Below this speed a tank moves too few units in a frame to call it frozen or not. */
enum { MOVING_SPEED = TANK_TOP_SPEED / 2, FROZEN_FRACTION = 10 };

static Vec motion_between(const Tank *from, const Tank *to) {
    const bool drove = from != NULL && to != NULL && from->spawns == to->spawns;
    return drove ? vec_sub(to->position, from->position) : (Vec){0};
}

bool motion_true_pose(const Truth *truth, PlayerId player, GameTime when, TruePose *pose) {
    const Tick tick = tick_at(when);
    const Micros past_us = when - tick_time(tick);
    const Tank *tank = truth_tank(truth, player, tick);
    if (tank == NULL || (past_us > 0 && truth_at(truth, player, tick + 1) == NULL)) {
        return false;
    }
    const Vec motion = past_us > 0 ? motion_between(tank, truth_tank(truth, player, tick + 1))
                                   : motion_between(truth_tank(truth, player, tick - 1), tank);
    *pose = (TruePose){
        .tank = tank,
        .position = vec_add(tank->position, vec_scale(motion, past_us, TICK_US)),
        .motion = motion,
        .at_us = truth_at(truth, player, tick)->at_us + past_us,
    };
    return true;
}

static bool is_another(const View *view, PlayerId player) {
    return player != view->self && players_has(view->shown, player);
}

PlayerSet motion_count_frozen(Share *frozen, LastDrawn drawn[MAX_PLAYERS], const Truth *truth,
                              const View *view, Micros now_us) {
    PlayerSet stood_still = 0;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const SeenTank *seen = &view->tanks[player];
        const LastDrawn last = drawn[player];
        TruePose pose;
        drawn[player] =
            (LastDrawn){is_another(view, player), now_us, seen->tank.position, seen->tank.spawns};
        if (!drawn[player].shown || !last.shown || last.spawns != seen->tank.spawns ||
            !motion_true_pose(truth, player, seen->when, &pose)) {
            continue;
        }
        const int64_t speed = vec_length(pose.motion);
        const int64_t moved = vec_distance(seen->tank.position, last.position);
        if (speed >= MOVING_SPEED) {
            const bool is_frozen =
                FROZEN_FRACTION * moved * TICK_US < speed * (now_us - last.at_us);
            share_add(frozen, is_frozen);
            stood_still = is_frozen ? players_with(stood_still, player) : stood_still;
        }
    }
    return stood_still;
}

static void add_age(MotionMeter *meter, NodeId node, Micros age_us) {
    durations_add(&meter->age, age_us);
    durations_add(&meter->age_of[node], age_us);
}

static void measure_tank(MotionMeter *meter, const Truth *truth, NodeId node, PlayerId player,
                         const SeenTank *seen, Micros now_us) {
    const TruthTick *newest = truth_now(truth, player);
    TruePose pose;
    if (motion_true_pose(truth, player, seen->when, &pose)) {
        add_age(meter, node, now_us - pose.at_us);
        meter->error_sum += vec_distance(seen->tank.position, pose.position);
        meter->error_count++;
    } else if ((int64_t)tick_at(seen->when) + MEMORY_TICKS <= newest->world.tick) {
        /* The truth has forgotten that tick. To leave it out would hide the oldest views of all. */
        add_age(meter, node, now_us - newest->at_us + tick_time(newest->world.tick) - seen->when);
    }
}

void motion_observe(MotionMeter *meter, const Truth *truth, const Frame *frame) {
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info)) {
        const View *view = &frame->nodes[node].output.view;
        motion_count_frozen(&meter->frozen, meter->last[node], truth, view, frame->now_us);
        for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
            if (is_another(view, player)) {
                measure_tank(meter, truth, node, player, &view->tanks[player], frame->now_us);
            }
        }
    }
}
