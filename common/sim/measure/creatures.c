#include "sim/measure/creatures.h"

#include "base/integers.h"
#include "netcode/stages/09-bandwidth/bandwidth_section.h"

/* Long enough for any update about an action to have come. */
enum { SETTLED_ACTION_TICKS = 2 * TICKS_PER_SECOND };

/* One frame of one screen. */
typedef struct {
    CreaturesMeter *meter;
    NodeId node;
    Micros now_us;
    Vec viewpoint;
    Tick tick;
    bool is_current; /* the truth remembers the moment that it shows */
} ScreenSample;

static bool frames_agree(const SeenCreature *drawn, const SeenCreature *real) {
    const int64_t apart = int_abs(drawn->frame - real->frame);
    return apart <= 1 || (real->action != ACTION_DIE && apart == ANIMATION_FRAMES - 1);
}

static CreatureFlaw find_flaw(const ScreenSample *look, const SeenCreature *drawn,
                              const SeenCreature *real) {
    if (drawn == NULL || !look->is_current) {
        return FLAW_MISSING;
    }
    const int64_t across = drawn->position.x - real->position.x;
    const int64_t down = drawn->position.y - real->position.y;
    if (across * across + down * down > CREATURE_WIDTH * CREATURE_WIDTH) {
        return is_in_view(look->viewpoint, real->position, 0) ? FLAW_ASTRAY : FLAW_GHOST;
    }
    if (drawn->kind != real->kind || drawn->health != real->health) {
        return FLAW_TRAITS;
    }
    if (drawn->action != real->action) {
        return FLAW_ACTION;
    }
    return frames_agree(drawn, real) ? FLAW_NONE : FLAW_FRAME;
}

static DrawError draw_error_of(const ScreenSample *look, CreatureFlaw flaw,
                               const SeenCreature *drawn, const SeenCreature *real) {
    const Micros for_us = look->now_us - look->meter->screens[look->node].right_us[real->id];
    return (DrawError){flaw,     look->node,
                       real->id, look->now_us,
                       for_us,   drawn != NULL ? *drawn : (SeenCreature){.id = real->id},
                       *real,    vec_distance(look->viewpoint, real->position)};
}

static void follow_corpse(const ScreenSample *look, CreatureFlaw flaw, const SeenCreature *drawn,
                          const SeenCreature *real) {
    CreaturesMeter *meter = look->meter;
    bool *has_lain = &meter->has_lain[look->node][real->id];
    const bool lies = drawn != NULL && drawn->action == ACTION_DIE && real->action == ACTION_DIE;
    meter->corpses_revisited += lies && *has_lain && !meter->was_drawn[look->node][real->id];
    *has_lain = lies || (*has_lain && real->action == ACTION_DIE);
    if (lies && flaw == FLAW_FRAME && drawn->frame < real->frame &&
        meter->replay.flaw == FLAW_NONE) {
        meter->replay = draw_error_of(look, flaw, drawn, real);
    }
}

static void judge(const ScreenSample *look, uint16_t id, const SeenCreature *drawn,
                  const Creature *creature) {
    CreaturesMeter *meter = look->meter;
    const SeenCreature real = creature_seen(creature, id, look->tick);
    const CreatureFlaw flaw = find_flaw(look, drawn, &real);
    meter->in_view += is_in_view(look->viewpoint, real.position, 0);
    meter->flaws[flaw]++;
    share_add(&meter->in_place, flaw == FLAW_NONE || flaw > FLAW_ASTRAY);
    if ((flaw == FLAW_NONE || flaw == FLAW_FRAME) &&
        look->tick - creature->since >= SETTLED_ACTION_TICKS) {
        share_add(&meter->in_step, flaw == FLAW_NONE);
    }
    follow_corpse(look, flaw, drawn, &real);

    Micros *right_us = &meter->screens[look->node].right_us[id];
    if (flaw == FLAW_NONE) {
        *right_us = look->now_us;
    } else if (look->now_us - *right_us > meter->worst.for_us) {
        meter->worst = draw_error_of(look, flaw, drawn, &real);
    }
}

static void look_at(ScreenSample look, const LargeWorldTruth *large_world, const SeenHorde *seen,
                    bool is_measured) {
    const SeenCreature *drawn[MAX_CREATURES] = {0};
    for (uint16_t i = 0; i < seen->count; i++) {
        const SeenCreature *creature = &seen->list[i];
        drawn[creature->id] = creature;
    }
    const Creature *creatures = large_world_creatures_at(large_world, look.tick);
    look.is_current = creatures != NULL;
    creatures = creatures != NULL ? creatures : large_world->horde->now.creatures;
    look.meter->frames += is_measured;
    for (uint16_t id = 0; id < large_world->horde->now.count; id++) {
        const bool is_on_screen =
            drawn[id] != NULL && is_in_view(look.viewpoint, drawn[id]->position, 0);
        if (is_measured &&
            (is_on_screen || is_in_view(look.viewpoint, creatures[id].position, 0))) {
            judge(&look, id, drawn[id], &creatures[id]);
        } else {
            look.meter->screens[look.node].right_us[id] = look.now_us;
        }
        look.meter->was_drawn[look.node][id] = is_on_screen;
    }
}

void creatures_observe(CreaturesMeter *meter, const Truth *truth, const Frame *frame) {
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info) & ~truth->info.scripted_peers) {
        const PeerOutput *output = &frame->nodes[node].output;
        const SeenTank *own = view_own_tank(&output->view);
        HordeScreen *screen = &meter->screens[node];
        if (own == NULL || !screen->has_tank || own->tank.spawns != screen->life) {
            screen->since_us = frame->now_us;
        }
        screen->has_tank = own != NULL;
        if (own != NULL) {
            screen->life = own->tank.spawns;
            const ScreenSample look = {meter,
                                       node,
                                       frame->now_us,
                                       own->tank.position,
                                       tick_at(output->peer_status.playout),
                                       false};
            look_at(look, &truth->large_world, &bandwidth_output(output)->horde,
                    frame->now_us - screen->since_us >= CREATURES_GRACE_US);
        }
    }
}
