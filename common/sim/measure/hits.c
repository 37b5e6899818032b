#include "sim/measure/hits.h"

#include "game/weapon.h"

typedef struct {
    const View *view;
    Vec from;
    Angle aim;
    int32_t reach;
} Beam;

/* The first enemy whose hull, grown by `margin`, the beam enters. */
static PlayerId first_touched(const Beam *beam, int32_t margin) {
    PlayerId first = NO_PLAYER;
    int32_t nearest = beam->reach;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        int32_t distance = 0;
        if (view_shows_enemy(beam->view, player) &&
            tank_ray_hit(&beam->view->tanks[player].tank, beam->from, beam->aim, margin,
                         &distance) &&
            distance < nearest) {
            first = player;
            nearest = distance;
        }
    }
    return first;
}

/* Returns false if it is not a clear hit on, or a clear near miss of, a living enemy. */
static bool judge_by_screen(const View *view, Vec from, Angle aim, SeenShot *shot) {
    const Beam beam = {view, from, aim,
                       terrain_reach(view_terrain(view), from, aim, RAILGUN_RANGE)};
    const PlayerId surely = first_touched(&beam, -EDGE_BAND);
    shot->hit = surely != NO_PLAYER;
    shot->target = shot->hit ? surely : first_touched(&beam, NEAR_MISS);
    if (shot->target == NO_PLAYER) {
        return false;
    }
    shot->life = view->tanks[shot->target].tank.spawns;
    return surely == first_touched(&beam, EDGE_BAND);
}

static void note_presses(HitsMeter *meter, const NodeFrame *frame, NodeId node) {
    const Journal *journal = &frame->output.journal;
    const SeenTank *own = view_own_tank(&frame->aimed_by);
    for (uint8_t i = 0; i < journal->issued_count; i++) {
        const Command command = journal->issued[i].command;
        SeenShot shot = {.stamp = journal->issued[i].tick};
        /* A wreck draws no beam, though the server may have brought the tank back by then. */
        if (!command.fire || command.weapon != WEAPON_RAILGUN || own == NULL ||
            !tank_is_alive(&own->tank)) {
            continue;
        }
        /* A predicting client draws its beam from where its tank is when the tick begins. */
        const Vec from = i < journal->predicted_state_count ? journal->predicted_states[i].muzzle
                                                            : own->tank.position;
        if (judge_by_screen(&frame->aimed_by, from, command.aim, &shot)) {
            meter->pressed[node][meter->press_count[node]++ % SHOTS_REMEMBERED] = shot;
        }
    }
}

/* The shot that `player` fired in this moment, as it looked to them. Its stamp is 0 if none. */
static SeenShot shot_fired(const HitsMeter *meter, const Truth *truth, const TruthTick *moment,
                           PlayerId player) {
    const Tank *before = truth_tank(truth, player, moment->world.tick - 1);
    if (moment->stamps[player] == 0 || before == NULL ||
        before->shots == moment->world.tanks[player].shots) {
        return (SeenShot){0};
    }
    for (size_t i = 0; i < SHOTS_REMEMBERED; i++) {
        if (meter->pressed[moment->nodes[player]][i].stamp == moment->stamps[player]) {
            return meter->pressed[moment->nodes[player]][i];
        }
    }
    return (SeenShot){0};
}

/* A target whose life has ended since the screen's picture was taken cannot be hit by any netcode.
 */
static void compare(HitsMeter *meter, const Truth *truth, const TruthTick *moment, PlayerId shooter,
                    SeenShot shot) {
    const Tank *target = truth_tank(truth, shot.target, moment->world.tick - 1);
    if (target != NULL && tank_is_alive(target) && target->spawns == shot.life) {
        const bool hit = tick_input_victim(&moment->input, shooter) == shot.target;
        share_add(&meter->agreed, hit == shot.hit);
    }
}

/* At stage 1 it is the target's own peer that judges, once it hears of the shot. */
static void observe_broadcast(HitsMeter *meter, const Truth *truth, const FreshTick *fresh) {
    const TruthTick *moment = fresh->moment;
    const PlayerId self = fresh->played_by;
    if (moment->input.commands[self].fire) {
        const SeenShot shot = shot_fired(meter, truth, moment, self);
        const Tank *before = truth_tank(truth, self, moment->world.tick - 1);
        if (before != NULL && before->shots != moment->world.tanks[self].shots) {
            meter->travelling[self] = shot;
        }
    }
    for (PlayerId shooter = 0; shooter < MAX_PLAYERS; shooter++) {
        SeenShot *shot = &meter->travelling[shooter];
        if (shot->stamp != 0 && shot->target == self && moment->input.commands[shooter].fire) {
            compare(meter, truth, moment, shooter, *shot);
            shot->stamp = 0;
        }
    }
}

void hits_observe(HitsMeter *meter, const Truth *truth, const Frame *frame) {
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info)) {
        note_presses(meter, &frame->nodes[node], node);
    }
    for (size_t i = 0; i < truth->fresh_count; i++) {
        if (stage_get(truth->info.match.stage)->audit == AUDIT_OWN_TANKS) {
            observe_broadcast(meter, truth, &truth->fresh[i]);
            continue;
        }
        const TruthTick *moment = truth->fresh[i].moment;
        for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
            const SeenShot shot = moment->input.commands[player].fire
                                      ? shot_fired(meter, truth, moment, player)
                                      : (SeenShot){0};
            if (shot.stamp != 0) {
                compare(meter, truth, moment, player, shot);
            }
        }
    }
}
