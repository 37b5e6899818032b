/* Draws what the large map adds to a view: the terrain of stage 10, and the horde of stage 9. */
#ifndef UI_DRAW_LARGE_WORLD_H
#define UI_DRAW_LARGE_WORLD_H

#include "game/chunk_digest.h"
#include "game/creature.h"
#include "ui/draw/camera.h"

/* The growth and the edits to it. A chunk that has not come is left dark. */
void draw_terrain(Canvas *canvas, Camera camera, const DigestTable *digest_table);

/* A small map in a corner, of the chunks that have come. It goes once they all have. */
void draw_download_progress(Canvas *canvas, Camera camera, const DigestTable *digest_table,
                            Vec viewpoint);

void draw_horde(Canvas *canvas, Camera camera, const SeenHorde *horde);

#endif
