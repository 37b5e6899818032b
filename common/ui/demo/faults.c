#include "ui/demo/faults.h"

#include "base/integers.h"

static const Tank *seen(const FrameState *frame_state, NodeId node, PlayerId player) {
    return &frame_state->screens[node].view.tanks[player].tank;
}

static bool is_moving(const Tank *tank) {
    return vec_length(tank->velocity) > TANK_TOP_SPEED / 2;
}

static int32_t apart(const FrameState *frame_state, NodeId one, NodeId other, PlayerId player) {
    return vec_distance(seen(frame_state, one, player)->position,
                        seen(frame_state, other, player)->position);
}

bool fault_shot_is_disputed(const FrameState *before, const FrameState *frame_state) {
    return frame_state->disputed_shots > before->disputed_shots;
}

bool fault_hit_behind_cover(const FrameState *before, const FrameState *frame_state) {
    return frame_state->hits_behind_cover > before->hits_behind_cover;
}

bool fault_shot_is_lost(const FrameState *before, const FrameState *frame_state) {
    return frame_state->shots_lost > before->shots_lost;
}

bool fault_blue_waits(const FrameState *before, const FrameState *frame_state) {
    return before->screens[BLUE].peer_status.waiting_for != 0 &&
           frame_state->screens[BLUE].peer_status.waiting_for != 0;
}

bool fault_screens_have_parted(const FrameState *before, const FrameState *frame_state) {
    (void)before;
    return apart(frame_state, BLUE, ORANGE, BLUE) > 3 * TILE;
}

/* The player has been pressing on, and their own tank has not begun to move. */
static bool is_ignored(const FrameState *frame_state, NodeId node) {
    return frame_state->screens[node].keys.drive != 0 &&
           vec_length(seen(frame_state, node, node)->velocity) == 0;
}

bool fault_only_blue_moves(const FrameState *before, const FrameState *frame_state) {
    (void)before;
    return is_ignored(frame_state, ORANGE) &&
           vec_length(seen(frame_state, BLUE, BLUE)->velocity) >= TANK_TOP_SPEED;
}

bool fault_keys_do_nothing(const FrameState *before, const FrameState *frame_state) {
    (void)before;
    return is_ignored(frame_state, BLUE) && is_moving(seen(frame_state, TRUTH_SCREEN, BLUE));
}

bool fault_snapshot_is_missed(const FrameState *before, const FrameState *frame_state) {
    const Tick leap = frame_state->screens[BLUE].client_debug.newest.tick -
                      before->screens[BLUE].client_debug.newest.tick;
    const int32_t x = seen(frame_state, BLUE, ORANGE)->position.x;
    return leap > TICKS_PER_SECOND / 10 && x > 8 * TILE && x < 12 * TILE &&
           vec_distance(seen(before, BLUE, ORANGE)->position,
                        seen(frame_state, BLUE, ORANGE)->position) > TILE;
}

bool fault_grenade_lags(const FrameState *before, const FrameState *frame_state) {
    (void)before;
    const View *view = &frame_state->screens[BLUE].view;
    const View *truth = &frame_state->screens[TRUTH_SCREEN].view;
    return view->projectile_count == 1 && truth->projectile_count == 1 &&
           view->projectiles[0].projectile.fuse < GRENADE_TICKS / 2 &&
           vec_distance(view->projectiles[0].projectile.position,
                        truth->projectiles[0].projectile.position) > 2 * TILE;
}

bool fault_guess_overshoots(const FrameState *before, const FrameState *frame_state) {
    (void)before;
    const Screen *blue = &frame_state->screens[BLUE];
    return blue->view.tanks[ORANGE].when > tick_time(blue->client_debug.newest.tick) &&
           seen(frame_state, BLUE, ORANGE)->velocity.x *
                   seen(frame_state, TRUTH_SCREEN, ORANGE)->velocity.x <
               0 &&
           apart(frame_state, BLUE, TRUTH_SCREEN, ORANGE) > TILE;
}

bool fault_blue_is_inside_orange(const FrameState *before, const FrameState *frame_state) {
    (void)before;
    return vec_distance(seen(frame_state, BLUE, BLUE)->position,
                        seen(frame_state, BLUE, ORANGE)->position) < TILE / 2;
}

bool fault_picture_stalls(const FrameState *before, const FrameState *frame_state) {
    (void)before;
    const Screen *blue = &frame_state->screens[BLUE];
    return blue->peer_status.playout - blue->view.tanks[ORANGE].when > 50 * MILLISECOND &&
           apart(frame_state, BLUE, TRUTH_SCREEN, ORANGE) > 4 * TILE;
}

bool fault_horde_is_astray(const FrameState *before, const FrameState *frame_state) {
    (void)before;
    const Figure in_place = frame_state->measures[MEASURE_CREATURES_IN_PLACE];
    return in_place.known && in_place.thousandths < 75 * FIGURE_ONE;
}

bool fault_orange_has_no_ground(const FrameState *before, const FrameState *frame_state) {
    (void)before;
    const SeenTank *own = view_own_tank(&frame_state->screens[ORANGE].view);
    return own != NULL && frame_state->large_world_views[ORANGE] != NULL &&
           !digest_table_has_nearby(&frame_state->large_world_views[ORANGE]->digest_table,
                                    own->tank.position);
}

bool fault_orange_is_seen_late(const FrameState *before, const FrameState *frame_state) {
    (void)before;
    return apart(frame_state, BLUE, ORANGE, ORANGE) > 3 * TILE &&
           int_abs(seen(frame_state, ORANGE, ORANGE)->position.x - 10 * TILE) < TILE;
}

bool fault_blue_has_just_pressed(const FrameState *before, const FrameState *frame_state) {
    return before->screens[BLUE].keys.drive == 0 && is_ignored(frame_state, BLUE);
}
