#include "sim/measure/peek_advantage.h"

#include "base/integers.h"

static bool sees_an_enemy(const View *view) {
    const SeenTank *own = view_own_tank(view);
    const PlayerId enemy = view_nearest_enemy(view);
    return enemy != NO_PLAYER && tank_is_alive(&own->tank) &&
           terrain_is_clear(view_terrain(view), own->tank.position,
                            view->tanks[enemy].tank.position);
}

static void follow_encounter(CoverMeter *meter, const Frame *frame) {
    Encounter *encounter = &meter->encounter;
    bool is_on = false;
    for (NodeId node = 0; node < 2; node++) {
        const bool sees = sees_an_enemy(&frame->nodes[node].output.view);
        is_on = is_on || sees;
        if (!sees || encounter->has_seen[node]) {
            continue;
        }
        encounter->has_seen[node] = true;
        encounter->seen_us[node] = frame->now_us;
        if (encounter->has_seen[1 - node]) {
            durations_add(&meter->view_time_lead, encounter->seen_us[1] - encounter->seen_us[0]);
        }
    }
    if (!is_on) {
        *encounter = (Encounter){0};
    }
}

/* Whether no corner of the hull, nor its centre, can be seen from `viewpoint`. */
static bool is_hidden(const Tank *tank, Vec viewpoint, Terrain terrain) {
    static const Vec points[] = {{0, 0},
                                 {TANK_HALF_LENGTH, TANK_HALF_WIDTH},
                                 {TANK_HALF_LENGTH, -TANK_HALF_WIDTH},
                                 {-TANK_HALF_LENGTH, TANK_HALF_WIDTH},
                                 {-TANK_HALF_LENGTH, -TANK_HALF_WIDTH}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        if (terrain_is_clear(terrain, viewpoint,
                             vec_add(tank->position, vec_rotate(points[i], tank->hull)))) {
            return false;
        }
    }
    return true;
}

static void note_hits(CoverMeter *meter, const Truth *truth, const TruthTick *moment) {
    const TruthTick *before = truth_at(truth, 0, moment->world.tick - 1);
    Encounter *encounter = &meter->encounter;
    for (PlayerId shooter = 0; before != NULL && shooter < MAX_PLAYERS; shooter++) {
        const World *world = &before->world;
        const PlayerId victim = tick_input_victim(&moment->input, shooter);
        if (!world_is_alive(world, victim)) {
            continue;
        }
        share_add(
            &meter->behind_cover,
            is_hidden(&world->tanks[victim], world->tanks[shooter].position, world_terrain(world)));
        if ((encounter->has_seen[0] || encounter->has_seen[1]) && !encounter->has_hit) {
            encounter->has_hit = true;
            share_add(&meter->first_hits, moment->nodes[shooter] == 0);
        }
    }
}

void cover_observe(CoverMeter *meter, const Truth *truth, const Frame *frame) {
    if (run_players(&truth->info) == (NODE(0) | NODE(1))) {
        follow_encounter(meter, frame);
    }
    for (size_t i = 0; i < truth->fresh_count; i++) {
        note_hits(meter, truth, truth->fresh[i].moment);
    }
}
