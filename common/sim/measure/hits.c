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

bool hits_on_screen(const View *view, Angle aim, SeenShot *shot) {
    const SeenTank *own = view_own_tank(view);
    if (own == NULL) {
        return false;
    }
    const Vec from = own->tank.position;
    const Beam beam = {view, from, aim,
                       terrain_reach(view_terrain(view), from, aim, RAILGUN_RANGE)};
    const PlayerId surely = first_touched(&beam, -EDGE_BAND);
    shot->hit = surely != NO_PLAYER;
    shot->target = shot->hit ? surely : first_touched(&beam, NEAR_MISS);
    return shot->target != NO_PLAYER && surely == first_touched(&beam, EDGE_BAND);
}

static void note_presses(HitsMeter *meter, const NodeFrame *frame, NodeId node) {
    const Journal *journal = &frame->output.journal;
    for (uint8_t i = 0; i < journal->issued_count; i++) {
        const Command command = journal->issued[i].command;
        SeenShot shot = {.stamp = journal->issued[i].tick};
        if (command.fire && command.weapon == WEAPON_RAILGUN && frame->input.controls.keys.fire &&
            hits_on_screen(&frame->aimed_by, command.aim, &shot)) {
            meter->pressed[node][meter->press_count[node]++ % SHOTS_REMEMBERED] = shot;
        }
    }
}

/* The shot that `player` fired in this moment, as it looked to them. Its stamp is 0 if none. */
static SeenShot shot_fired(const HitsMeter *meter, const Truth *truth, const Moment *moment,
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

/* A target who has died since the screen's picture was taken cannot be hit by any netcode. */
static void compare(HitsMeter *meter, const Truth *truth, const Moment *moment, PlayerId shooter,
                    SeenShot shot) {
    const Tank *target = truth_tank(truth, shot.target, moment->world.tick - 1);
    if (target != NULL && tank_is_alive(target)) {
        const bool hit = tick_input_victim(&moment->input, shooter) == shot.target;
        share_add(&meter->agreed, hit == shot.hit);
    }
}

/* At stage 1 it is the target's own peer that judges, once it hears of the shot. */
static void observe_broadcast(HitsMeter *meter, const Truth *truth, const FreshTick *fresh) {
    const Moment *moment = fresh->moment;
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
        if (truth->info.match.stage == STAGE_BROADCAST) {
            observe_broadcast(meter, truth, &truth->fresh[i]);
            continue;
        }
        const Moment *moment = truth->fresh[i].moment;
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
