#include "game/tank.h"

#include "base/integers.h"

enum {
    ACCELERATION = 3,    /* units a tick, gained each tick */
    TURN_PER_STICK = 12, /* at full stick, 253 degrees a second */
    BUMP_DISTANCE = TILE,
    BUMP_PUSH = TANK_TOP_SPEED + 4, /* so that none drives through another, even head on */
};

bool tank_fits(Terrain terrain, Vec centre) {
    return !terrain_blocks_corners(terrain, centre, TANK_HALF_WIDTH);
}

/* Moves as far along `motion` as there is room for. Returns false if something was in the way. */
static bool move(Tank *tank, Vec motion, Terrain terrain) {
    const bool free = tank_fits(terrain, vec_add(tank->position, motion));
    while ((motion.x != 0 || motion.y != 0) &&
           !tank_fits(terrain, vec_add(tank->position, motion))) {
        motion = (Vec){motion.x / 2, motion.y / 2};
    }
    tank->position = vec_add(tank->position, motion);
    return free;
}

/* One axis at a time, so that a tank that meets a wall at a slant slides along it. */
void tank_slide(Tank *tank, Vec motion, Terrain terrain) {
    if (!move(tank, (Vec){motion.x, 0}, terrain)) {
        tank->velocity.x = 0;
    }
    if (!move(tank, (Vec){0, motion.y}, terrain)) {
        tank->velocity.y = 0;
    }
}

static int32_t approach(int32_t speed, int32_t wanted) {
    return (int32_t)int_clamp(wanted, speed - ACCELERATION, speed + ACCELERATION);
}

void tank_drive(Tank *tank, Command command, Terrain terrain) {
    tank->hull = angle_wrap(tank->hull + command.turn * TURN_PER_STICK);
    tank->turret = angle_wrap(command.aim);
    const Vec wanted = vec_from_angle(tank->hull, command.drive * TANK_TOP_SPEED / STICK_FULL);
    tank->velocity.x = approach(tank->velocity.x, wanted.x);
    tank->velocity.y = approach(tank->velocity.y, wanted.y);
    tank_slide(tank, tank->velocity, terrain);
}

void tank_bump(Tank *a, Tank *b, Terrain terrain) {
    const Vec apart = vec_sub(b->position, a->position);
    if (!vec_is_within(apart, BUMP_DISTANCE)) {
        return;
    }
    const int32_t overlap = BUMP_DISTANCE - vec_length(apart);
    if (overlap > 0) {
        const Vec push = vec_from_angle(vec_angle(apart), (int32_t)int_min(overlap / 2, BUMP_PUSH));
        tank_slide(a, (Vec){-push.x, -push.y}, terrain);
        tank_slide(b, push, terrain);
    }
}

/* Where `point` is as seen from the tank: x ahead of it, and y to its right. */
static Vec from_hull(const Tank *tank, Vec point) {
    return vec_rotate(vec_sub(point, tank->position), angle_wrap(-tank->hull));
}

bool tank_covers(const Tank *tank, Vec point) {
    if (!vec_is_within(vec_sub(point, tank->position), TANK_HALF_LENGTH + TANK_HALF_WIDTH)) {
        return false;
    }
    const Vec local = from_hull(tank, point);
    return int_abs(local.x) <= TANK_HALF_LENGTH && int_abs(local.y) <= TANK_HALF_WIDTH;
}

enum { RAY_PRECISION = 256 * TILE };

typedef struct {
    int64_t enter, leave;
} Stretch;

/* Narrows a stretch of a ray to the part that is within `half` of zero on one axis. */
static Stretch clip(Stretch stretch, int64_t start, int64_t slope, int64_t half) {
    if (slope == 0) {
        return int_abs(start) <= half ? stretch : (Stretch){1, 0};
    }
    const int64_t one_side = (-half - start) * RAY_PRECISION / slope;
    const int64_t other_side = (half - start) * RAY_PRECISION / slope;
    return (Stretch){int_max(stretch.enter, int_min(one_side, other_side)),
                     int_min(stretch.leave, int_max(one_side, other_side))};
}

bool tank_ray_hit(const Tank *tank, Vec from, Angle direction, int32_t margin, int32_t *distance) {
    const Vec start = from_hull(tank, from);
    const Vec slope = vec_from_angle(angle_wrap(direction - tank->hull), RAY_PRECISION);
    Stretch inside = {0, INT32_MAX};
    inside = clip(inside, start.x, slope.x, TANK_HALF_LENGTH + margin);
    inside = clip(inside, start.y, slope.y, TANK_HALF_WIDTH + margin);
    if (inside.enter > inside.leave) {
        return false;
    }
    *distance = (int32_t)inside.enter;
    return true;
}
