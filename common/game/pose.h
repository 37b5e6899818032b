/* Where something is and which way it points: the part of its state that can be blended. */
#ifndef GAME_POSE_H
#define GAME_POSE_H

#include "game/tank.h"

/* A projectile has no angles, and leaves them at 0. */
typedef struct {
    Vec position;
    Angle hull;
    Angle turret;
} Pose;

static inline Pose tank_pose(const Tank *tank) {
    return (Pose){tank->position, tank->hull, tank->turret};
}

static inline void tank_set_pose(Tank *tank, Pose pose) {
    tank->position = pose.position;
    tank->hull = pose.hull;
    tank->turret = pose.turret;
}

/* The difference of two poses is a pose too, and all zeros means that they are the same. */
static inline Pose pose_sub(Pose a, Pose b) {
    return (Pose){vec_sub(a.position, b.position), angle_wrap(a.hull - b.hull),
                  angle_wrap(a.turret - b.turret)};
}

static inline Pose pose_add(Pose a, Pose b) {
    return (Pose){vec_add(a.position, b.position), angle_wrap(a.hull + b.hull),
                  angle_wrap(a.turret + b.turret)};
}

#endif
