#include "ui/draw/canvas.h"

#include <math.h>

#define GAP 10.0
#define CARD_RADIUS 7.0
#define SMALLEST_SCALE 0.25
#define LARGEST_SCALE 3.0

Area area_column(Area area, size_t index, size_t count) {
    const double pitch = (area.width + GAP) / (double)count;
    return (Area){area.x + pitch * (double)index, area.y, pitch - GAP, area.height};
}

Point point_towards(Point from, double angle, double distance) {
    return (Point){from.x + cos(angle) * distance, from.y + sin(angle) * distance};
}

bool canvas_open(Canvas *canvas, Problem *problem) {
    *canvas = (Canvas){.font_cache = font_cache_open(problem)};
    if (canvas->font_cache == NULL) {
        return false;
    }
    canvas_fit(canvas, (int)CANVAS_WIDTH, (int)CANVAS_HEIGHT);
    if (canvas->surface == NULL) {
        canvas_close(canvas);
        return problem_set(problem, "out of memory");
    }
    return true;
}

void canvas_close(Canvas *canvas) {
    SDL_FreeSurface(canvas->surface);
    font_cache_close(canvas->font_cache);
    *canvas = (Canvas){0};
}

void canvas_fit(Canvas *canvas, int width, int height) {
    const double scale = fmax(
        SMALLEST_SCALE, fmin(LARGEST_SCALE, fmin(width / CANVAS_WIDTH, height / CANVAS_HEIGHT)));
    if (scale == canvas->scale) {
        return;
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, (int)round(CANVAS_WIDTH * scale),
                                                          (int)round(CANVAS_HEIGHT * scale), 32,
                                                          SDL_PIXELFORMAT_RGB888);
    if (surface != NULL) {
        SDL_FreeSurface(canvas->surface);
        canvas->surface = surface;
        canvas->scale = scale;
    }
}

/* Lab code can put a tank anywhere, so a coordinate is tamed before it becomes an int. Rounding is
 * a hair off centre, so that two sums for one edge cannot fall on either side of it. */
static int pixel_of(double coordinate) {
    return (int)floor(fmax(-1e6, fmin(coordinate, 1e6)) + 0.500001);
}

static SDL_Rect pixels_of(const Canvas *canvas, Area area) {
    const int left = pixel_of(area.x * canvas->scale);
    const int top = pixel_of(area.y * canvas->scale);
    return (SDL_Rect){left, top, pixel_of((area.x + area.width) * canvas->scale) - left,
                      pixel_of((area.y + area.height) * canvas->scale) - top};
}

static Colour *row_of(const Canvas *canvas, int y) {
    return (Colour *)((uint8_t *)canvas->surface->pixels + (ptrdiff_t)y * canvas->surface->pitch);
}

void canvas_clip(Canvas *canvas, Area area) {
    const SDL_Rect pixels = pixels_of(canvas, area);
    SDL_SetClipRect(canvas->surface, &pixels);
}

void canvas_fill(Canvas *canvas, Area area, Colour colour) {
    const SDL_Rect wanted = pixels_of(canvas, area);
    SDL_Rect pixels;
    if (colour >> 24 == UINT8_MAX) {
        SDL_FillRect(canvas->surface, &wanted, colour);
    } else if (SDL_IntersectRect(&wanted, &canvas->surface->clip_rect, &pixels)) {
        for (int y = pixels.y; y < pixels.y + pixels.h; y++) {
            Colour *row = row_of(canvas, y);
            for (int x = pixels.x; x < pixels.x + pixels.w; x++) {
                row[x] = colour_blend(row[x], colour, colour >> 24);
            }
        }
    }
}

/* How much of the pixel at this place, in the shape's own axes, the shape covers: 1 or more is
 * all of it, and 0 or less is none. It follows from the distance to the shape's edge. */
static double coverage(const Shape *shape, double along, double across) {
    const double x = fabs(along) - shape->half_length + shape->radius;
    const double y = fabs(across) - shape->half_width + shape->radius;
    const double outside = (x > 0 && y > 0 ? sqrt(x * x + y * y) : x > y ? x : y) - shape->radius;
    const double half_line = shape->outline / 2;
    return 0.5 - (half_line > 0 ? fabs(outside + half_line) - half_line : outside);
}

typedef struct {
    double first, last;
} Stretch;

/* Narrows a stretch of x to where `slope` * x + `offset` is within `reach` of zero. */
static Stretch narrow(Stretch stretch, double slope, double offset, double reach) {
    if (fabs(slope) < 1e-9) {
        return stretch;
    }
    const double middle = -offset / slope;
    return (Stretch){fmax(stretch.first, middle - reach / fabs(slope)),
                     fmin(stretch.last, middle + reach / fabs(slope))};
}

/* A shape in pixels, on its way to one row of them. */
typedef struct {
    Shape shape;
    double cosine, sine;
    Colour colour;
    double opacity; /* from 0 to 256 */
    Colour *row;
    double down; /* from the shape's centre */
} Brush;

/* Returns whether the shape covers all of the pixel. */
static bool dab(const Brush *brush, int x) {
    const double right = x - brush->shape.centre.x;
    const double cover = coverage(&brush->shape, right * brush->cosine + brush->down * brush->sine,
                                  brush->down * brush->cosine - right * brush->sine);
    if (cover > 0) {
        brush->row[x] = colour_blend(brush->row[x], brush->colour,
                                     (uint32_t)(brush->opacity * (cover < 1 ? cover : 1)));
    }
    return cover >= 1;
}

/* A filled shape has no dents, so all that lies between two covered pixels is covered too. */
static void paint_row(const Brush *brush, int first, int last) {
    bool is_inside = false;
    while (first <= last && !is_inside) {
        is_inside = dab(brush, first++) && brush->shape.outline == 0;
    }
    for (is_inside = false; first <= last && !is_inside;) {
        is_inside = dab(brush, last--);
    }
    const Colour colour = brush->colour;
    const uint32_t opacity = (uint32_t)brush->opacity;
    for (int x = first; x <= last; x++) {
        brush->row[x] = opacity == 256 ? colour : colour_blend(brush->row[x], colour, opacity);
    }
}

void canvas_shape(Canvas *canvas, Shape shape, Colour colour) {
    const double scale = canvas->scale;
    const Point centre = {shape.centre.x * scale - 0.5, shape.centre.y * scale - 0.5};
    Brush brush = {.shape = {centre, shape.half_length * scale, shape.half_width * scale,
                             shape.angle, shape.radius * scale, shape.outline * scale},
                   .cosine = cos(shape.angle),
                   .sine = sin(shape.angle),
                   .colour = colour,
                   .opacity = (colour >> 24) * 256.0 / UINT8_MAX};
    const SDL_Rect clip = canvas->surface->clip_rect;
    const double length = brush.shape.half_length + 0.5;
    const double width = brush.shape.half_width + 0.5;
    const double reach = fabs(brush.sine) * length + fabs(brush.cosine) * width;

    const int bottom = pixel_of(fmin(centre.y + reach, clip.y + clip.h - 1));
    for (int y = pixel_of(fmax(centre.y - reach, clip.y)); y <= bottom; y++) {
        brush.row = row_of(canvas, y);
        brush.down = y - centre.y;
        Stretch span = {clip.x - centre.x, clip.x + clip.w - 1 - centre.x};
        span = narrow(span, brush.cosine, brush.down * brush.sine, length);
        span = narrow(span, -brush.sine, brush.down * brush.cosine, width);
        paint_row(&brush, pixel_of(centre.x + span.first), pixel_of(centre.x + span.last));
    }
}

void canvas_card(Canvas *canvas, Area area, double outline, Colour colour) {
    const double radius = fmin(CARD_RADIUS, fmin(area.width, area.height) / 2);
    canvas_shape(canvas,
                 (Shape){area_middle(area), area.width / 2, area.height / 2, 0, radius, outline},
                 colour);
}

void canvas_circle(Canvas *canvas, Point centre, double radius, double outline, Colour colour) {
    canvas_shape(canvas, (Shape){centre, radius, radius, 0, radius, outline}, colour);
}

void canvas_line(Canvas *canvas, Point from, Point to, double thickness, Colour colour) {
    const Point run = {to.x - from.x, to.y - from.y};
    canvas_shape(canvas,
                 (Shape){{from.x + run.x / 2, from.y + run.y / 2},
                         (hypot(run.x, run.y) + thickness) / 2,
                         thickness / 2,
                         atan2(run.y, run.x),
                         thickness / 2,
                         0},
                 colour);
}

void canvas_cross(Canvas *canvas, Point centre, double radius, Colour colour) {
    for (int side = -1; side <= 1; side += 2) {
        canvas_shape(canvas, (Shape){centre, radius, radius / 5, side * M_PI_4, radius / 5, 0},
                     colour);
    }
}

void canvas_chevron(Canvas *canvas, Point centre, double angle, double radius, Colour colour) {
    const Point tip = point_towards(centre, angle, radius / 2);
    for (int side = -1; side <= 1; side += 2) {
        canvas_line(canvas, tip, point_towards(tip, angle + side * 3 * M_PI_4, radius * 1.3),
                    radius / 2, colour);
    }
}
