/* Draws effects. How one looks follows from its age alone, so time can stand still or run back. */
#ifndef UI_DRAW_EFFECT_SHAPES_H
#define UI_DRAW_EFFECT_SHAPES_H

#include "ui/draw/camera.h"
#include "ui/draw/effects.h"

void effect_shapes_draw(Canvas *canvas, Camera camera, const Effects *effects, Micros now_us);

#endif
