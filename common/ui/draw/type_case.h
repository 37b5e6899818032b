/* Finds a font, sets words in it with SDL_ttf, and keeps the ones that were set lately. */
#ifndef UI_DRAW_TYPE_CASE_H
#define UI_DRAW_TYPE_CASE_H

#include "base/problem.h"

#include <SDL.h>

typedef struct TypeCase TypeCase;

/* Uses the file that NETLAB_FONT names, or else a common one. Returns NULL on failure. */
TypeCase *type_case_open(Problem *problem);
void type_case_close(TypeCase *type_case);

typedef struct {
    int pixels;
    bool bold;
} Face;

/* The text in white, on nothing. It lasts until the next call. Returns NULL for an empty text. */
SDL_Surface *type_case_set(TypeCase *type_case, Face face, const char *text);

/* In pixels. */
int type_case_width(TypeCase *type_case, Face face, const char *text);

#endif
