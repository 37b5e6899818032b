/* Positions and angles, in integers, so that every machine works out exactly the same game. */
#ifndef GAME_GEOMETRY_H
#define GAME_GEOMETRY_H

#include <stdbool.h>
#include <stdint.h>

/* Lengths are in units of 1/256 of a map tile. x grows to the right and y downwards. */
enum { TILE = 256 };

typedef struct {
    int32_t x, y;
} Vec;

/* From 0 to FULL_TURN - 1, clockwise from the x axis. */
typedef uint16_t Angle;
enum { FULL_TURN = 4096, HALF_TURN = FULL_TURN / 2, QUARTER_TURN = FULL_TURN / 4 };

static inline Vec vec_add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y};
}

/* Whether it is less than `reach` along both axes. */
static inline bool vec_is_within(Vec offset, int32_t reach) {
    return offset.x > -reach && offset.x < reach && offset.y > -reach && offset.y < reach;
}

static inline Vec vec_sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y};
}

/* `vec` times the fraction `numerator` / `denominator`, rounded to the nearest unit. */
Vec vec_scale(Vec vec, int64_t numerator, int64_t denominator);

int32_t vec_length(Vec vec);
int32_t vec_distance(Vec a, Vec b);

Vec vec_from_angle(Angle angle, int32_t length);
Vec vec_rotate(Vec vec, Angle angle);

/* The direction of `vec`, to within two steps. The zero vector has angle 0. */
Angle vec_angle(Vec vec);

/* Brings any number of steps, negative too, into the range of an angle. */
Angle angle_wrap(int64_t steps);

/* The shortest turn from one angle to another: from -HALF_TURN to HALF_TURN - 1. */
int32_t angle_difference(Angle from, Angle to);

#endif
