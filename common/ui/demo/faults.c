#include "ui/demo/faults.h"

#include "base/integers.h"

static const Tank *seen(const Still *still, NodeId node, PlayerId player) {
    return &still->screens[node].view.tanks[player].tank;
}

static bool is_moving(const Tank *tank) {
    return vec_length(tank->velocity) > TANK_TOP_SPEED / 2;
}

static int32_t apart(const Still *still, NodeId one, NodeId other, PlayerId player) {
    return vec_distance(seen(still, one, player)->position, seen(still, other, player)->position);
}

bool fault_shot_is_disputed(const Still *before, const Still *still) {
    return still->disputed_shots > before->disputed_shots;
}

bool fault_hit_behind_cover(const Still *before, const Still *still) {
    return still->hits_behind_cover > before->hits_behind_cover;
}

bool fault_shot_is_lost(const Still *before, const Still *still) {
    return still->shots_lost > before->shots_lost;
}

bool fault_blue_waits(const Still *before, const Still *still) {
    return before->screens[BLUE].readout.waiting_for != 0 &&
           still->screens[BLUE].readout.waiting_for != 0;
}

bool fault_screens_have_parted(const Still *before, const Still *still) {
    (void)before;
    return apart(still, BLUE, ORANGE, BLUE) > 3 * TILE;
}

/* The player has been pressing on, and their own tank has not begun to move. */
static bool is_ignored(const Still *still, NodeId node) {
    return still->screens[node].keys.drive != 0 &&
           vec_length(seen(still, node, node)->velocity) == 0;
}

bool fault_only_blue_moves(const Still *before, const Still *still) {
    (void)before;
    return is_ignored(still, ORANGE) &&
           vec_length(seen(still, BLUE, BLUE)->velocity) >= TANK_TOP_SPEED;
}

bool fault_keys_do_nothing(const Still *before, const Still *still) {
    (void)before;
    return is_ignored(still, BLUE) && is_moving(seen(still, TRUTH_SCREEN, BLUE));
}

bool fault_snapshot_is_missed(const Still *before, const Still *still) {
    const Tick leap =
        still->screens[BLUE].backstage.newest.tick - before->screens[BLUE].backstage.newest.tick;
    const int32_t x = seen(still, BLUE, ORANGE)->position.x;
    return leap > TICKS_PER_SECOND / 10 && x > 8 * TILE && x < 12 * TILE &&
           vec_distance(seen(before, BLUE, ORANGE)->position, seen(still, BLUE, ORANGE)->position) >
               TILE;
}

bool fault_grenade_lags(const Still *before, const Still *still) {
    (void)before;
    const View *view = &still->screens[BLUE].view;
    const View *truth = &still->screens[TRUTH_SCREEN].view;
    return view->projectile_count == 1 && truth->projectile_count == 1 &&
           view->projectiles[0].projectile.fuse < GRENADE_TICKS / 2 &&
           vec_distance(view->projectiles[0].projectile.position,
                        truth->projectiles[0].projectile.position) > 2 * TILE;
}

bool fault_guess_overshoots(const Still *before, const Still *still) {
    (void)before;
    const Screen *blue = &still->screens[BLUE];
    return blue->view.tanks[ORANGE].when > tick_time(blue->backstage.newest.tick) &&
           seen(still, BLUE, ORANGE)->velocity.x * seen(still, TRUTH_SCREEN, ORANGE)->velocity.x <
               0 &&
           apart(still, BLUE, TRUTH_SCREEN, ORANGE) > TILE;
}

bool fault_blue_is_inside_orange(const Still *before, const Still *still) {
    (void)before;
    return vec_distance(seen(still, BLUE, BLUE)->position, seen(still, BLUE, ORANGE)->position) <
           TILE / 2;
}

bool fault_picture_stalls(const Still *before, const Still *still) {
    (void)before;
    const Screen *blue = &still->screens[BLUE];
    return blue->readout.playout - blue->view.tanks[ORANGE].when > 50 * MILLISECOND &&
           apart(still, BLUE, TRUTH_SCREEN, ORANGE) > 4 * TILE;
}

bool fault_horde_is_astray(const Still *before, const Still *still) {
    (void)before;
    const Figure in_place = still->measures[MEASURE_CREATURES_IN_PLACE];
    return in_place.known && in_place.thousandths < 75 * FIGURE_ONE;
}

bool fault_orange_has_no_ground(const Still *before, const Still *still) {
    (void)before;
    const SeenTank *own = view_own_tank(&still->screens[ORANGE].view);
    return own != NULL && still->expanses[ORANGE] != NULL &&
           !atlas_has_nearby(&still->expanses[ORANGE]->atlas, own->tank.position);
}

bool fault_orange_is_seen_late(const Still *before, const Still *still) {
    (void)before;
    return apart(still, BLUE, ORANGE, ORANGE) > 3 * TILE &&
           int_abs(seen(still, ORANGE, ORANGE)->position.x - 10 * TILE) < TILE;
}

bool fault_blue_has_just_pressed(const Still *before, const Still *still) {
    return before->screens[BLUE].keys.drive == 0 && is_ignored(still, BLUE);
}
