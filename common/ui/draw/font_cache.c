#include "ui/draw/font_cache.h"

#include "base/hash.h"
#include "base/integers.h"

#include <SDL_ttf.h>
#include <stdlib.h>

enum { MAX_PIXELS = 255, KEPT_TEXTS = 1024 };

/* Each is a plain font and its bold: Debian and Ubuntu, Fedora, Arch, macOS, and Windows from WSL.
 */
static const char *const usual_files[][2] = {
    {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
     "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
     "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/TTF/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf"},
    {"/System/Library/Fonts/Supplemental/Verdana.ttf",
     "/System/Library/Fonts/Supplemental/Verdana Bold.ttf"},
    {"/mnt/c/Windows/Fonts/verdana.ttf", "/mnt/c/Windows/Fonts/verdanab.ttf"},
};

typedef struct {
    Hash key;
    SDL_Surface *surface;
} KeptText;

struct FontCache {
    const char *files[2];
    TTF_Font *fonts[2][MAX_PIXELS + 1]; /* each is opened when it is first needed */
    KeptText kept[KEPT_TEXTS];
};

static bool is_font(const char *file) {
    TTF_Font *font = TTF_OpenFont(file, 12);
    TTF_CloseFont(font);
    return font != NULL;
}

static bool find_files(FontCache *font_cache, Problem *problem) {
    const char *chosen = getenv("NETLAB_FONT");
    if (chosen != NULL && chosen[0] != '\0') {
        font_cache->files[0] = chosen;
        font_cache->files[1] = chosen;
        return is_font(chosen) ||
               problem_set(problem, "NETLAB_FONT is '%.200s', which is not a font that can be read",
                           chosen);
    }
    for (size_t i = 0; i < COUNT_OF(usual_files); i++) {
        if (is_font(usual_files[i][0])) {
            font_cache->files[0] = usual_files[i][0];
            font_cache->files[1] = usual_files[i][is_font(usual_files[i][1])];
            return true;
        }
    }
    return problem_set(problem,
                       "there is no font; run 'make setup', or set NETLAB_FONT to any .ttf file");
}

FontCache *font_cache_open(Problem *problem) {
    FontCache *font_cache = calloc(1, sizeof *font_cache);
    if (font_cache == NULL || TTF_Init() != 0) {
        free(font_cache);
        problem_set(problem, "cannot start SDL_ttf: %s", TTF_GetError());
        return NULL;
    }
    if (!find_files(font_cache, problem)) {
        font_cache_close(font_cache);
        return NULL;
    }
    return font_cache;
}

void font_cache_close(FontCache *font_cache) {
    if (font_cache == NULL) {
        return;
    }
    for (size_t i = 0; i < KEPT_TEXTS; i++) {
        SDL_FreeSurface(font_cache->kept[i].surface);
    }
    for (size_t pixels = 0; pixels <= MAX_PIXELS; pixels++) {
        TTF_CloseFont(font_cache->fonts[0][pixels]);
        TTF_CloseFont(font_cache->fonts[1][pixels]);
    }
    TTF_Quit();
    free(font_cache);
}

static TTF_Font *font_of(FontCache *font_cache, Face face) {
    const int pixels = (int)int_clamp(face.pixels, 1, MAX_PIXELS);
    TTF_Font **font = &font_cache->fonts[face.bold][pixels];
    if (*font == NULL) {
        *font = TTF_OpenFont(font_cache->files[face.bold], pixels);
    }
    return *font;
}

SDL_Surface *font_cache_set(FontCache *font_cache, Face face, const char *text) {
    const Hash key =
        hash_text(hash_number(hash_number(HASH_START, (uint64_t)face.pixels), face.bold), text);
    KeptText *kept = &font_cache->kept[key % KEPT_TEXTS];
    if (kept->key != key) {
        TTF_Font *font = font_of(font_cache, face);
        const SDL_Color white = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
        SDL_FreeSurface(kept->surface);
        *kept = (KeptText){key, font != NULL ? TTF_RenderUTF8_Blended(font, text, white) : NULL};
    }
    return kept->surface;
}

int font_cache_width(FontCache *font_cache, Face face, const char *text) {
    TTF_Font *font = font_of(font_cache, face);
    int width = 0;
    return font != NULL && TTF_SizeUTF8(font, text, &width, NULL) == 0 ? width : 0;
}
