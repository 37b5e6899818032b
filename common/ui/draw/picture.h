/* Writes a canvas as a PNG file, with libpng. */
#ifndef UI_DRAW_PICTURE_H
#define UI_DRAW_PICTURE_H

#include "ui/draw/canvas.h"

#include <stdio.h>

/* The file stays the caller's. */
bool picture_write(const Canvas *canvas, FILE *file, Problem *problem);

#endif
