/* Lab 5, a second solution. A guess is worked out afresh from its sample in each frame. Each wrong
 * guess leaves a correction of its own in a list, and each correction eases out on its own
 * schedule, so a new one never prolongs an old one. */
#include "netcode/extrapolation.h"

#include "base/integers.h"

#include <stdlib.h>

/* Where a projectile is `part_us` into its next tick. That tick may end inside a wall. */
static Vec position_within_tick(const Projectile *projectile, Micros part_us, Terrain terrain) {
    Projectile next = *projectile;
    (void)projectile_fly(&next, terrain); /* even the last tick of a flight is drawn */
    const Vec way = vec_sub(next.position, projectile->position);
    const Vec blended = vec_add(projectile->position, vec_scale(way, part_us, TICK_US));
    return terrain_blocks(terrain, blended) ? projectile->position : blended;
}

bool reckon_projectile(const Projectile *known, Tick tick, GameTime when, Terrain terrain,
                       Projectile *drawn) {
    Projectile projectile = *known;
    Micros left_us = int_max(when, tick_time(tick)) - tick_time(tick);
    /* The fuse ends this loop, however far off `when` is. */
    for (; left_us >= TICK_US; left_us -= TICK_US) {
        if (!projectile_fly(&projectile, terrain)) {
            return false;
        }
    }
    projectile.position = position_within_tick(&projectile, left_us, terrain);
    *drawn = projectile;
    return true;
}

/* Well inside RECKON_SMOOTHING_US. At its steepest, the curve closes a sixth of a gap in 1/30 s. */
#define EASE_US (300 * MILLISECOND)

/* A sample starts at most one correction, and this is more samples than the server makes in
 * EASE_US. */
enum { MAX_CORRECTIONS = 32 };

/* What one wrong guess still adds to the pose. All zeros adds nothing. */
typedef struct {
    Pose gap; /* the guess, less the goal that replaced it */
    GameTime start;
} Correction;

struct Reckoner {
    Blend last;                              /* what the last frame was given */
    Correction corrections[MAX_CORRECTIONS]; /* a ring */
    uint32_t next_correction;
};

Reckoner *reckoner_create(void) {
    return calloc(1, sizeof(Reckoner));
}

void reckoner_destroy(Reckoner *reckoner) {
    free(reckoner);
}

/* Goes a tick at a time, since tank_slide could pass through a wall in one long move. */
static Vec carry_on(Tank tank, Micros duration_us, Terrain terrain) {
    for (Micros left_us = duration_us; left_us > 0; left_us -= TICK_US) {
        tank_slide(&tank, vec_scale(tank.velocity, int_min(left_us, TICK_US), TICK_US), terrain);
    }
    return tank.position;
}

static Pose goal_of(const Blend *blend, GameTime when, Terrain terrain) {
    Pose goal = blend->pose;
    /* A new round can put a crate back where the sample was, and then the tank cannot slide. */
    if (blend->underrun && tank_fits(terrain, goal.position)) {
        const Micros age_us = when - tick_time(blend->from.tick);
        goal.position = carry_on(blend->from.state.tank, int_min(age_us, RECKON_CAP_US), terrain);
    }
    return goal;
}

static bool replaces_a_guess(const Blend *last, const Blend *blend) {
    return last->underrun && (!blend->underrun || blend->from.tick != last->from.tick);
}

static void drop_corrections(Reckoner *reckoner) {
    for (uint32_t i = 0; i < MAX_CORRECTIONS; i++) {
        reckoner->corrections[i] = (Correction){0};
    }
}

static void drop_displacements(Reckoner *reckoner) {
    for (uint32_t i = 0; i < MAX_CORRECTIONS; i++) {
        reckoner->corrections[i].gap.position = (Vec){0, 0};
    }
}

static void start_correction(Reckoner *reckoner, Pose guess, Pose goal, GameTime when) {
    if (vec_distance(guess.position, goal.position) > RECKON_SNAP_DISTANCE) {
        drop_corrections(reckoner);
        return;
    }
    Pose gap = pose_sub(guess, goal);
    gap.turret = 0; /* where an enemy aims matters more than how smoothly */
    reckoner->corrections[reckoner->next_correction] = (Correction){gap, when};
    reckoner->next_correction = (reckoner->next_correction + 1) % MAX_CORRECTIONS;
}

/* Follows the "smoothstep" curve, 3t^2 - 2t^3. It is flat at both ends, so the tank's speed does
 * not jump as a correction starts or stops. */
static Pose correction_left(const Correction *correction, GameTime when) {
    const Micros age_us = int_clamp(when - correction->start, 0, EASE_US);
    const Micros eased_us = age_us * age_us * (3 * EASE_US - 2 * age_us) / (EASE_US * EASE_US);
    return pose_blend(correction->gap, (Pose){0}, eased_us, EASE_US);
}

static Pose with_corrections(const Reckoner *reckoner, Pose pose, GameTime when) {
    for (uint32_t i = 0; i < MAX_CORRECTIONS; i++) {
        pose = pose_add(pose, correction_left(&reckoner->corrections[i], when));
    }
    return pose;
}

Pose reckoner_draw(Reckoner *reckoner, const Blend *blend, GameTime when, Terrain terrain) {
    const Pose goal = goal_of(blend, when, terrain);
    if (blend->from.life != reckoner->last.from.life) {
        drop_corrections(reckoner);
    } else if (replaces_a_guess(&reckoner->last, blend)) {
        /* Both are taken at `when`, so that the gap holds none of the tank's own motion. */
        start_correction(reckoner, goal_of(&reckoner->last, when, terrain), goal, when);
    }
    reckoner->last = *blend;

    /* Beside a wall only the position has to give way. The hull can go on turning gently. */
    Pose pose = with_corrections(reckoner, goal, when);
    if (!tank_fits(terrain, pose.position)) {
        drop_displacements(reckoner);
        pose.position = goal.position;
    }
    return pose;
}
