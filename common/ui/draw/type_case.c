#include "ui/draw/type_case.h"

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

struct TypeCase {
    const char *files[2];
    TTF_Font *fonts[2][MAX_PIXELS + 1]; /* each is opened when it is first needed */
    KeptText kept[KEPT_TEXTS];
};

static bool is_font(const char *file) {
    TTF_Font *font = TTF_OpenFont(file, 12);
    TTF_CloseFont(font);
    return font != NULL;
}

static bool find_files(TypeCase *type_case, Problem *problem) {
    const char *chosen = getenv("NETLAB_FONT");
    if (chosen != NULL && chosen[0] != '\0') {
        type_case->files[0] = chosen;
        type_case->files[1] = chosen;
        return is_font(chosen) ||
               problem_set(problem, "NETLAB_FONT is '%.200s', which is not a font that can be read",
                           chosen);
    }
    for (size_t i = 0; i < COUNT_OF(usual_files); i++) {
        if (is_font(usual_files[i][0])) {
            type_case->files[0] = usual_files[i][0];
            type_case->files[1] = usual_files[i][is_font(usual_files[i][1])];
            return true;
        }
    }
    return problem_set(problem,
                       "there is no font; run 'make setup', or set NETLAB_FONT to any .ttf file");
}

TypeCase *type_case_open(Problem *problem) {
    TypeCase *type_case = calloc(1, sizeof *type_case);
    if (type_case == NULL || TTF_Init() != 0) {
        free(type_case);
        problem_set(problem, "cannot start SDL_ttf: %s", TTF_GetError());
        return NULL;
    }
    if (!find_files(type_case, problem)) {
        type_case_close(type_case);
        return NULL;
    }
    return type_case;
}

void type_case_close(TypeCase *type_case) {
    if (type_case == NULL) {
        return;
    }
    for (size_t i = 0; i < KEPT_TEXTS; i++) {
        SDL_FreeSurface(type_case->kept[i].surface);
    }
    for (size_t pixels = 0; pixels <= MAX_PIXELS; pixels++) {
        TTF_CloseFont(type_case->fonts[0][pixels]);
        TTF_CloseFont(type_case->fonts[1][pixels]);
    }
    TTF_Quit();
    free(type_case);
}

static TTF_Font *font_of(TypeCase *type_case, Face face) {
    const int pixels = (int)int_clamp(face.pixels, 1, MAX_PIXELS);
    TTF_Font **font = &type_case->fonts[face.bold][pixels];
    if (*font == NULL) {
        *font = TTF_OpenFont(type_case->files[face.bold], pixels);
    }
    return *font;
}

SDL_Surface *type_case_set(TypeCase *type_case, Face face, const char *text) {
    const Hash key =
        hash_text(hash_number(hash_number(HASH_START, (uint64_t)face.pixels), face.bold), text);
    KeptText *kept = &type_case->kept[key % KEPT_TEXTS];
    if (kept->key != key) {
        TTF_Font *font = font_of(type_case, face);
        const SDL_Color white = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
        SDL_FreeSurface(kept->surface);
        *kept = (KeptText){key, font != NULL ? TTF_RenderUTF8_Blended(font, text, white) : NULL};
    }
    return kept->surface;
}

int type_case_width(TypeCase *type_case, Face face, const char *text) {
    TTF_Font *font = font_of(type_case, face);
    int width = 0;
    return font != NULL && TTF_SizeUTF8(font, text, &width, NULL) == 0 ? width : 0;
}
