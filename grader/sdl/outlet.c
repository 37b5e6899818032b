#include "grader/sdl/outlet.h"

#include "grader/os/files.h"
#include "grader/os/system.h"
#include "grader/output/terminal.h"
#include "ui/draw/picture.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FILM_RATE = 30 };
#define USUAL_FILM_US (4 * SECOND)
#define LONGEST_FILM_US (120 * SECOND)

bool outlet_wants_files(const Options *options) {
    return options_have_any(options, OPTIONS(OPTION_SCREENSHOT, OPTION_FRAMES, OPTION_SLIDES));
}

bool outlet_open(Outlet *outlet, const Options *options, Problem *problem) {
    *outlet = (Outlet){0};
    if (!canvas_open(&outlet->canvas, problem)) {
        return false;
    }
    if (outlet_wants_files(options)) {
        return true;
    }
    /* Asking SDL would have each of its drivers complain first. */
    if (!system_has_display() && getenv("SDL_VIDEODRIVER") == NULL) {
        return problem_set(problem, NO_DISPLAY);
    }
    outlet->window =
        window_open(&outlet->canvas, options_have(options, OPTION_FULLSCREEN), problem);
    if (outlet->window != NULL) {
        window_say(outlet->window, "Getting ready");
    }
    return outlet->window != NULL;
}

void outlet_close(Outlet *outlet) {
    window_close(outlet->window);
    canvas_close(&outlet->canvas);
}

bool outlet_save(Outlet *outlet, const App *app, const char *path, Problem *problem) {
    Draft draft;
    if (!draft_open(&draft, path, problem)) {
        return false;
    }
    app->draw(app->state, &outlet->canvas);
    if (!picture_write(&outlet->canvas, draft.file, problem)) {
        draft_discard(&draft);
        return false;
    }
    return draft_publish(&draft, problem);
}

/* `folder` is NULL to let the time pass unseen. */
static bool film(Outlet *outlet, const App *app, const char *folder, Micros length_us,
                 Problem *problem) {
    const int64_t count = (length_us * FILM_RATE + SECOND / 2) / SECOND;
    if (length_us > LONGEST_FILM_US) {
        return problem_set(problem, "--seconds can be at most 120 for --frames and --screenshot");
    }
    bool saved = folder == NULL || folder_make(folder, problem);
    for (int64_t frame = 0; saved && frame < count; frame++) {
        if (folder != NULL) {
            terminal_progress("frame %" PRId64 " of %" PRId64, frame + 1, count);
            saved = outlet_save(
                outlet, app, path_format("%s/%04" PRId64 ".png", folder, frame + 1).text, problem);
        }
        app->advance(app->state, SECOND / FILM_RATE + 1); /* rounded up, to two whole ticks */
    }
    terminal_progress_end();
    return saved;
}

bool outlet_show(Outlet *outlet, const App *app, const Options *options, Problem *problem) {
    const char *keys = options->texts[OPTION_PRESS];
    const char *folder = options->texts[OPTION_FRAMES];
    const char *screenshot = options->texts[OPTION_SCREENSHOT];
    const Micros stay_us = options->numbers[OPTION_STAY];
    if (keys != NULL && !app_press(app, keys, problem)) {
        return false;
    }
    if (outlet->window != NULL) {
        outlet->frames_per_second = window_run(outlet->window, app, stay_us);
        return true;
    }
    return film(outlet, app, folder, stay_us == 0 && folder != NULL ? USUAL_FILM_US : stay_us,
                problem) &&
           (screenshot == NULL || outlet_save(outlet, app, screenshot, problem));
}
