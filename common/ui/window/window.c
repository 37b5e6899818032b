#include "ui/window/window.h"

#include "base/integers.h"
#include "net/udp/clock.h"
#include "ui/draw/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES_A_SECOND = 240 };

struct Window {
    Canvas *canvas;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    double texture_scale;
};

/* With no display SDL picks a driver that shows nothing. That is a fault unless it was asked for.
 */
static bool start_video(Problem *problem) {
    const char *driver =
        SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    const bool is_unseen =
        driver == NULL || ((strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) &&
                           getenv("SDL_VIDEODRIVER") == NULL);
    return !is_unseen || problem_set(problem, NO_DISPLAY);
}

/* SDL would pass even a software renderer's pixels through OpenGL. Whoever asks for that renderer
 * has no graphics card, and emulating one costs twice what all our drawing does. */
static void avoid_emulated_gl(void) {
    const char *renderer = SDL_GetHint(SDL_HINT_RENDER_DRIVER);
    if (renderer != NULL && strcmp(renderer, "software") == 0 &&
        strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
}

static bool make_window(Window *window, bool fills_screen, Problem *problem) {
    avoid_emulated_gl();
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                         (fills_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->window = SDL_CreateWindow("netlab", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      (int)CANVAS_WIDTH, (int)CANVAS_HEIGHT, flags);
    if (window->window != NULL) {
        window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    return window->renderer != NULL ||
           problem_set(problem, "cannot open a window: %s", SDL_GetError());
}

Window *window_open(Canvas *canvas, bool fills_screen, Problem *problem) {
    Window *window = calloc(1, sizeof *window);
    if (window == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    window->canvas = canvas;
    if (!start_video(problem) || !make_window(window, fills_screen, problem)) {
        window_close(window);
        return NULL;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* if this fails, there is still the keyboard */
    return window;
}

void window_close(Window *window) {
    if (window == NULL) {
        return;
    }
    if (window->renderer != NULL) {
        SDL_DestroyRenderer(window->renderer); /* and its texture */
    }
    if (window->window != NULL) {
        SDL_DestroyWindow(window->window);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER);
    free(window);
}

/* The largest area of the canvas's shape, in the middle of a window of this size. */
static Area letterbox(int width, int height) {
    const double scale = SDL_min(width / CANVAS_WIDTH, height / CANVAS_HEIGHT);
    return (Area){(width - CANVAS_WIDTH * scale) / 2, (height - CANVAS_HEIGHT * scale) / 2,
                  CANVAS_WIDTH * scale, CANVAS_HEIGHT * scale};
}

/* Sizes the canvas, with a pixel for each one that the window has. Returns where it goes. */
static SDL_Rect begin_frame(Window *window) {
    Canvas *canvas = window->canvas;
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    canvas_fit(canvas, width, height);
    if (window->texture_scale != canvas->scale) {
        if (window->texture != NULL) {
            SDL_DestroyTexture(window->texture);
        }
        window->texture =
            SDL_CreateTexture(window->renderer, canvas->surface->format->format,
                              SDL_TEXTUREACCESS_STREAMING, canvas->surface->w, canvas->surface->h);
        window->texture_scale = canvas->scale;
    }
    const Area place = letterbox(width, height);
    return (SDL_Rect){(int)place.x, (int)place.y, (int)SDL_round(place.width),
                      (int)SDL_round(place.height)};
}

static void end_frame(Window *window, SDL_Rect place) {
    const SDL_Surface *surface = window->canvas->surface;
    SDL_UpdateTexture(window->texture, NULL, surface->pixels, surface->pitch);
    SDL_RenderClear(window->renderer);
    SDL_RenderCopy(window->renderer, window->texture, NULL, &place);
    SDL_RenderPresent(window->renderer);
}

void window_say(Window *window, const char *words) {
    SDL_PumpEvents();
    const SDL_Rect place = begin_frame(window);
    canvas_fill(window->canvas, WHOLE_CANVAS, COLOUR_NIGHT);
    text_draw_paragraph(window->canvas, area_inset(WHOLE_CANVAS, 100),
                        (TextStyle){30, COLOUR_QUIET, .align = ALIGN_CENTRE}, words);
    end_frame(window, place);
}

static void to_points(const Window *window, Sint32 *x, Sint32 *y) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->window, &width, &height);
    const Area place = letterbox(SDL_max(width, 1), SDL_max(height, 1));
    *x = (Sint32)((*x - place.x) * CANVAS_WIDTH / place.width);
    *y = (Sint32)((*y - place.y) * CANVAS_HEIGHT / place.height);
}

static bool take_events(Window *window, const App *app) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_MOUSEMOTION) {
            to_points(window, &event.motion.x, &event.motion.y);
        } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
            to_points(window, &event.button.x, &event.button.y);
        } else if (event.type == SDL_CONTROLLERDEVICEADDED) {
            SDL_GameControllerOpen(event.cdevice.which); /* SDL closes it at the end */
        } else if (event_key(&event) == SDLK_F11) {
            const Uint32 now = SDL_GetWindowFlags(window->window);
            SDL_SetWindowFullscreen(window->window, ~now & SDL_WINDOW_FULLSCREEN_DESKTOP);
        }
        if (event.type == SDL_QUIT || !app->handle(app->state, &event)) {
            return false;
        }
    }
    return true;
}

/* Not every renderer waits for the screen. This is a little short, so as not to hold up one that
 * does. */
static Micros shortest_frame_us(const Window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode);
    return SECOND * 19 / 20 / (mode.refresh_rate > 0 ? mode.refresh_rate : MOST_FRAMES_A_SECOND);
}

double window_run(Window *window, const App *app, Micros most_us) {
    const Micros start_us = clock_now_us();
    Micros last_us = start_us;
    double frames = 0;
    while ((most_us == 0 || last_us - start_us < most_us) && take_events(window, app)) {
        const Micros now_us = clock_now_us();
        if (!app->advance(app->state, now_us - last_us)) {
            break;
        }
        last_us = now_us;
        const SDL_Rect place = begin_frame(window);
        app->draw(app->state, window->canvas);
        end_frame(window, place);
        frames++;
        SDL_Delay((Uint32)(int_max(0, now_us + shortest_frame_us(window) - clock_now_us()) /
                           MILLISECOND));
    }
    return frames * SECOND / (double)int_max(1, clock_now_us() - start_us);
}
