/* Finds a font, sets words in it with SDL_ttf, and keeps the ones that were set lately. */
#ifndef UI_DRAW_FONT_CACHE_H
#define UI_DRAW_FONT_CACHE_H

#include "base/problem.h"

#include <SDL.h>

typedef struct FontCache FontCache;

/* Uses the file that NETLAB_FONT names, or else a common one. Returns NULL on failure. */
FontCache *font_cache_open(Problem *problem);
void font_cache_close(FontCache *font_cache);

typedef struct {
    int pixels;
    bool bold;
} Face;

/* The text in white, on nothing. It lasts until the next call. Returns NULL for an empty text. */
SDL_Surface *font_cache_set(FontCache *font_cache, Face face, const char *text);

/* In pixels. */
int font_cache_width(FontCache *font_cache, Face face, const char *text);

#endif
