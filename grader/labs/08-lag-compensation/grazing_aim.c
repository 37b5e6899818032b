#include "grader/labs/08-lag-compensation/grazing_aim.h"

/* A graze passes this far inside or outside the edge of a hull: twice the judge's tolerance. */
enum { GRAZE = 6 };

Angle aim_to_graze(Vec from, const Tank *target, uint32_t choice) {
    const int step = choice % 2 == 0 ? 1 : -1;
    const bool hits = choice / 2 % 2 == 0;
    Angle aim = vec_angle(vec_sub(target->position, from));
    int32_t distance = 0;
    for (int left = QUARTER_TURN;
         left > 0 && tank_ray_hit(target, from, aim, hits ? -GRAZE : GRAZE, &distance); left--) {
        aim = angle_wrap(aim + step);
    }
    return hits ? angle_wrap(aim - step) : aim;
}
