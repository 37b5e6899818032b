#include "ui/draw/effect_shapes.h"

#include "base/random.h"
#include "ui/draw/text.h"

/* Sizes are in tiles, at the end of the effect's life. */
typedef struct {
    Micros life_us;
    Colour colour;
    double flash, ring;
    int sparks;
    double spray;
} EffectStyle;

static const EffectStyle styles[EFFECT_KINDS] = {
    [EFFECT_MUZZLE] = {110 * MILLISECOND, COLOUR_YELLOW, .flash = 0.45},
    [EFFECT_BEAM] = {600 * MILLISECOND, COLOUR_PINK, .flash = 0.4},
    [EFFECT_PUFF] = {250 * MILLISECOND, COLOUR_QUIET, .flash = 0.4, .sparks = 6, .spray = 0.9},
    [EFFECT_BLAST] = {450 * MILLISECOND, COLOUR_ORANGE, .flash = 1.6, .ring = 3, .sparks = 14,
                      .spray = 2.6},
    [EFFECT_HIT] = {800 * MILLISECOND, COLOUR_YELLOW, .sparks = 9, .spray = 1.5},
    [EFFECT_WRECK] = {800 * MILLISECOND, COLOUR_RED, .flash = 1.3, .ring = 2.2, .sparks = 22,
                      .spray = 3},
    [EFFECT_SPAWN] = {450 * MILLISECOND, COLOUR_WHITE, .ring = 1.5},
    [EFFECT_PICKUP] = {350 * MILLISECOND, COLOUR_GREEN, .ring = 1.1},
};

static double random_share(Random *random) {
    return random_u32(random) / (double)UINT32_MAX;
}

static void draw_effect(Canvas *canvas, Camera camera, const Effect *effect, double age) {
    const EffectStyle *style = &styles[effect->kind];
    const Point place = camera_point(camera, effect->place);
    const double reach = camera.tile * (1 - 0.8 * pow(1 - age, 3)); /* fast at first, then slow */
    const Colour colour = colour_fade(style->colour, 1 - age);

    if (effect->kind == EFFECT_BEAM) {
        const Point end = camera_point(camera, effect->end);
        canvas_line(canvas, place, end, camera.tile * 0.3, colour_fade(colour, 0.7));
        canvas_line(canvas, place, end, camera.tile * 0.1, colour_fade(COLOUR_WHITE, 1 - age));
        canvas_circle(canvas, end, camera.tile * 0.25, 0, colour_fade(COLOUR_WHITE, 1 - age));
    }
    if (style->flash > 0) {
        canvas_circle(canvas, place, style->flash * reach, 0, colour_fade(colour, 1 - age));
    }
    if (style->ring > 0) {
        canvas_circle(canvas, place, style->ring * reach, camera.tile / 10, colour);
    }
    Random random = random_stream((uint64_t)effect->at_us, (uint32_t)effect->place.x);
    for (int i = 0; i < style->sparks; i++) {
        const double angle = 2 * M_PI * random_share(&random);
        const double distance = style->spray * reach * (0.4 + 0.6 * random_share(&random));
        canvas_line(canvas, point_towards(place, angle, distance * 0.8),
                    point_towards(place, angle, distance), camera.tile / 12, colour);
    }
    if (effect->damage > 0) {
        text_draw_line(canvas, (Point){place.x, place.y + camera.tile * (0.9 + 0.5 * age)},
                       (TextStyle){fmax(15, camera.tile * 0.7),
                                   colour_fade(style->colour, 1 - age * age), ALIGN_CENTRE,
                                   .bold = true},
                       "-%u", effect->damage);
    }
}

void effect_shapes_draw(Canvas *canvas, Camera camera, const Effects *effects, Micros now_us) {
    for (const Effect *effect = effects->ring; effect < effects->ring + MAX_EFFECTS; effect++) {
        const Micros age_us = now_us - effect->at_us;
        if (age_us >= 0 && age_us < styles[effect->kind].life_us) {
            draw_effect(canvas, camera, effect,
                        (double)age_us / (double)styles[effect->kind].life_us);
        }
    }
}
