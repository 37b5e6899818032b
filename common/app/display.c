#include "app/display.h"

enum { CLIP_RATE = 30, FRAME_DIGITS = 4 };
#define USUAL_CLIP_US (4 * SECOND)
#define LONGEST_CLIP_US (120 * SECOND)

bool display_wants_files(const DisplayOptions *options) {
    return options->screenshot != NULL || options->frames_folder != NULL ||
           options->slides_folder != NULL;
}

bool display_open(Display *display, Problem *problem) {
    if (!canvas_open(&display->canvas, problem)) {
        return false;
    }
    if (display_wants_files(&display->options)) {
        return true;
    }
    /* Asking SDL would have each of its drivers complain first. */
    if (!display->options.has_screen) {
        return problem_set(problem, NO_DISPLAY);
    }
    display->window = window_open(&display->canvas, display->options.is_fullscreen, problem);
    if (display->window != NULL) {
        window_say(display->window, "Getting ready");
    }
    return display->window != NULL;
}

void display_close(Display *display) {
    window_close(display->window);
    canvas_close(&display->canvas);
}

bool display_save_screenshot(Display *display, const App *app, Problem *problem) {
    const DisplayOptions *options = &display->options;
    if (options->screenshot == NULL) {
        return true;
    }
    app->draw(app->state, &display->canvas);
    return options->writer.save(&display->canvas, options->screenshot, problem);
}

/* With no folder for the frames, the time passes unseen. */
static bool play_clip(Display *display, const App *app, Problem *problem) {
    const DisplayOptions *options = &display->options;
    const char *folder = options->frames_folder;
    const Micros length_us =
        options->stay_us == 0 && folder != NULL ? USUAL_CLIP_US : options->stay_us;
    if (length_us > LONGEST_CLIP_US) {
        return problem_set(problem, "--seconds can be at most 120 for --frames and --screenshot");
    }
    const int64_t count = (length_us * CLIP_RATE + SECOND / 2) / SECOND;
    bool saved = true;
    for (int64_t frame = 1; saved && frame <= count; frame++) {
        if (folder != NULL) {
            app->draw(app->state, &display->canvas);
            saved = options->writer.save_numbered(&display->canvas, folder, FRAME_DIGITS, frame,
                                                  count, problem);
        }
        app->advance(app->state, SECOND / CLIP_RATE + 1); /* rounded up, to two whole ticks */
    }
    return saved;
}

bool display_show(Display *display, const App *app, Problem *problem) {
    if (display->options.keys != NULL && !app_press(app, display->options.keys, problem)) {
        return false;
    }
    if (display->window != NULL) {
        display->frames_per_second = window_run(display->window, app, display->options.stay_us);
        return true;
    }
    return play_clip(display, app, problem) && display_save_screenshot(display, app, problem);
}
