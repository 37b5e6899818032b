/* Where a map lies on a canvas. */
#ifndef UI_DRAW_CAMERA_H
#define UI_DRAW_CAMERA_H

#include "game/map.h"
#include "ui/draw/canvas.h"

#include <math.h>

typedef struct {
    Area area;   /* that the map covers */
    double tile; /* in points */
} Camera;

/* Shows all of a map, in the middle of `area`. */
static inline Camera camera_over(const Map *map, Area area) {
    const double tile = fmin(area.width / map->width, area.height / map->height);
    const Point middle = area_middle(area);
    const double width = tile * map->width;
    const double height = tile * map->height;
    return (Camera){{middle.x - width / 2, middle.y - height / 2, width, height}, tile};
}

static inline Point camera_point(Camera camera, Vec position) {
    return (Point){camera.area.x + position.x * camera.tile / TILE,
                   camera.area.y + position.y * camera.tile / TILE};
}

static inline double radians_of(Angle angle) {
    return angle * 2 * M_PI / FULL_TURN;
}

static inline Angle angle_between(Point from, Point to) {
    return angle_wrap(lround(atan2(to.y - from.y, to.x - from.x) * FULL_TURN / (2 * M_PI)));
}

#endif
