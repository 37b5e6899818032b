/* For the unit tests of the labs that say where something is drawn. */
#ifndef TESTING_POSES_H
#define TESTING_POSES_H

#include "base/integers.h"
#include "game/pose.h"
#include "game/tick.h"
#include "testing/expect.h"

/* An error this small counts as out of sight: a sixteenth of a tile, or three degrees. */
enum { UNSEEN_UNITS = TILE / 16, UNSEEN_STEPS = FULL_TURN / 120 };

/* The moment that lies `quarters` of a tick after `tick`. */
static inline GameTime quarters_after(Tick tick, int quarters) {
    return tick_time(tick) + quarters * TICK_US / 4;
}

/* Fails unless the position that `function` gave is within `slack` units on each axis. */
static inline void expect_position(const char *function, Vec got, Vec wanted, int32_t slack,
                                   const char *story) {
    const bool is_near =
        int_abs((int64_t)got.x - wanted.x) <= slack && int_abs((int64_t)got.y - wanted.y) <= slack;
    expect(is_near, "%s. %s gave the position (%d, %d), and should give (%d, %d).", story, function,
           got.x, got.y, wanted.x, wanted.y);
}

/* The same for an angle, which is called `name`. */
static inline void expect_angle(const char *function, const char *name, Angle got, Angle wanted,
                                int32_t slack, const char *story) {
    expect(got < FULL_TURN && int_abs(angle_difference(got, wanted)) <= slack,
           "%s. %s gave a %s of %u, and should give %u.", story, function, name, got, wanted);
}

/* Fails if one frame, from `before` to `after`, closed over half of a `gap` that should fade. */
static inline void expect_gentle(const char *function, Pose before, Pose after, Pose gap) {
    const int32_t moved = vec_distance(before.position, after.position);
    const int32_t units = vec_length(gap.position);
    expect(moved <= units / 2 + 1,
           "The tank was drawn %d units from where it belongs. %s moved it %d in one frame, and "
           "may close at most half of the gap.",
           units, function, moved);
    const int turned = abs(angle_difference(before.hull, after.hull));
    const int steps = abs(angle_difference(0, gap.hull));
    expect(turned <= steps / 2 + 1,
           "The hull was drawn %d steps from where it belongs. %s turned it %d in one frame, and "
           "may close at most half of the gap.",
           steps, function, turned);
}

#endif
