/* Draws what the wilds add to a view: the land of stage 10, and the horde of stage 9. */
#ifndef UI_DRAW_OUTDOORS_H
#define UI_DRAW_OUTDOORS_H

#include "game/atlas.h"
#include "game/creature.h"
#include "ui/draw/camera.h"

/* The growth and its scars. A chunk that has not come is left dark. */
void outdoors_draw_land(Canvas *canvas, Camera camera, const Atlas *atlas);

/* A small map in a corner, of the chunks that have come. It goes once they all have. */
void outdoors_draw_progress(Canvas *canvas, Camera camera, const Atlas *atlas, Vec eye);

void outdoors_draw_horde(Canvas *canvas, Camera camera, const SeenHorde *horde);

#endif
