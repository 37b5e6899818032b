/* A picture in memory, and the shapes that can be drawn on it. It needs no display.
 *
 * Everything is laid out on 1280 by 720 points, and drawn with smooth edges at however many pixels
 * a point has. So a window, a dense screen and a screenshot all show the same thing. */
#ifndef UI_DRAW_CANVAS_H
#define UI_DRAW_CANVAS_H

#include "base/problem.h"
#include "ui/draw/colour.h"
#include "ui/draw/font_cache.h"

#include <SDL.h>

#define CANVAS_WIDTH 1280.0
#define CANVAS_HEIGHT 720.0
#define WHOLE_CANVAS ((Area){0, 0, CANVAS_WIDTH, CANVAS_HEIGHT})

typedef struct {
    double x, y;
} Point;

typedef struct {
    double x, y, width, height;
} Area;

static inline bool area_holds(Area area, Point point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

static inline Point area_middle(Area area) {
    return (Point){area.x + area.width / 2, area.y + area.height / 2};
}

static inline Area area_inset(Area area, double margin) {
    return (Area){area.x + margin, area.y + margin, area.width - 2 * margin,
                  area.height - 2 * margin};
}

/* One of `count` equal parts, side by side with a gap between. */
Area area_column(Area area, size_t index, size_t count);

/* The point `distance` away, at `angle` radians clockwise from the x axis. */
Point point_towards(Point from, double angle, double distance);

typedef struct {
    SDL_Surface *surface;
    double scale; /* pixels a point */
    FontCache *font_cache;
} Canvas;

/* It starts with one pixel a point. Fails if there is no font. */
bool canvas_open(Canvas *canvas, Problem *problem);
void canvas_close(Canvas *canvas);

/* Makes it as large as fits in this many pixels. If memory runs out, it stays as it was. */
void canvas_fit(Canvas *canvas, int width, int height);

/* Nothing is drawn outside this area, until the next call. */
void canvas_clip(Canvas *canvas, Area area);

/* A rectangle that may be turned, and have round corners. Lines and circles are such shapes too. */
typedef struct {
    Point centre;
    double half_length, half_width;
    double angle;
    double radius;
    double outline; /* its thickness, or 0 to fill the shape */
} Shape;

void canvas_shape(Canvas *canvas, Shape shape, Colour colour);

/* Fills whole pixels, so that two areas which touch show no seam. */
void canvas_fill(Canvas *canvas, Area area, Colour colour);

/* An area with round corners. `outline` is as in Shape. */
void canvas_card(Canvas *canvas, Area area, double outline, Colour colour);

void canvas_circle(Canvas *canvas, Point centre, double radius, double outline, Colour colour);
void canvas_line(Canvas *canvas, Point from, Point to, double thickness, Colour colour);
void canvas_cross(Canvas *canvas, Point centre, double radius, Colour colour);

/* An arrow's head, pointing along `angle`. */
void canvas_chevron(Canvas *canvas, Point centre, double angle, double radius, Colour colour);

#endif
