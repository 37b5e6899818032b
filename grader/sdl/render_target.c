#include "grader/sdl/render_target.h"

#include "grader/os/files.h"
#include "grader/os/system.h"
#include "grader/output/terminal.h"
#include "ui/draw/picture.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CLIP_RATE = 30 };
#define USUAL_CLIP_US (4 * SECOND)
#define LONGEST_CLIP_US (120 * SECOND)

bool render_target_wants_files(const Options *options) {
    return options_have_any(options, OPTIONS(OPTION_SCREENSHOT, OPTION_FRAMES, OPTION_SLIDES));
}

bool render_target_open(RenderTarget *render_target, const Options *options, Problem *problem) {
    *render_target = (RenderTarget){0};
    if (!canvas_open(&render_target->canvas, problem)) {
        return false;
    }
    if (render_target_wants_files(options)) {
        return true;
    }
    /* Asking SDL would have each of its drivers complain first. */
    if (!system_has_display() && getenv("SDL_VIDEODRIVER") == NULL) {
        return problem_set(problem, NO_DISPLAY);
    }
    render_target->window =
        window_open(&render_target->canvas, options_have(options, OPTION_FULLSCREEN), problem);
    if (render_target->window != NULL) {
        window_say(render_target->window, "Getting ready");
    }
    return render_target->window != NULL;
}

void render_target_close(RenderTarget *render_target) {
    window_close(render_target->window);
    canvas_close(&render_target->canvas);
}

bool render_target_save(RenderTarget *render_target, const App *app, const char *path,
                        Problem *problem) {
    AtomicFile atomic;
    if (!atomic_file_open(&atomic, path, problem)) {
        return false;
    }
    app->draw(app->state, &render_target->canvas);
    if (!picture_write(&render_target->canvas, atomic.file, problem)) {
        atomic_file_discard(&atomic);
        return false;
    }
    return atomic_file_commit(&atomic, problem);
}

/* `folder` is NULL to let the time pass unseen. */
static bool clip(RenderTarget *render_target, const App *app, const char *folder, Micros length_us,
                 Problem *problem) {
    const int64_t count = (length_us * CLIP_RATE + SECOND / 2) / SECOND;
    if (length_us > LONGEST_CLIP_US) {
        return problem_set(problem, "--seconds can be at most 120 for --frames and --screenshot");
    }
    bool saved = folder == NULL || folder_make(folder, problem);
    for (int64_t frame = 0; saved && frame < count; frame++) {
        if (folder != NULL) {
            terminal_progress("frame %" PRId64 " of %" PRId64, frame + 1, count);
            saved =
                render_target_save(render_target, app,
                                   text_format("%s/%04" PRId64 ".png", folder, frame + 1), problem);
        }
        app->advance(app->state, SECOND / CLIP_RATE + 1); /* rounded up, to two whole ticks */
    }
    terminal_progress_end();
    return saved;
}

bool render_target_show(RenderTarget *render_target, const App *app, const Options *options,
                        Problem *problem) {
    const char *keys = options->texts[OPTION_PRESS];
    const char *folder = options->texts[OPTION_FRAMES];
    const char *screenshot = options->texts[OPTION_SCREENSHOT];
    const Micros stay_us = options->numbers[OPTION_STAY];
    if (keys != NULL && !app_press(app, keys, problem)) {
        return false;
    }
    if (render_target->window != NULL) {
        render_target->frames_per_second = window_run(render_target->window, app, stay_us);
        return true;
    }
    return clip(render_target, app, folder,
                stay_us == 0 && folder != NULL ? USUAL_CLIP_US : stay_us, problem) &&
           (screenshot == NULL || render_target_save(render_target, app, screenshot, problem));
}
