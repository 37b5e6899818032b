/* Draws effects. How one looks follows from its age alone, so time can stand still or run back. */
#ifndef UI_DRAW_SPARKS_H
#define UI_DRAW_SPARKS_H

#include "ui/draw/camera.h"
#include "ui/draw/effects.h"

void sparks_draw(Canvas *canvas, Camera camera, const Effects *effects, Micros now_us);

#endif
