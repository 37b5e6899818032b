/* Where an app's pictures go: to a window, or to the files that the flags name. */
#ifndef GRADER_SDL_RENDER_TARGET_H
#define GRADER_SDL_RENDER_TARGET_H

#include "grader/cli/options.h"
#include "ui/window/window.h"

typedef struct {
    Canvas canvas;
    Window *window;           /* NULL if the flags ask for files */
    double frames_per_second; /* that the window showed */
} RenderTarget;

bool render_target_wants_files(const Options *options);

/* It must not be moved, and must be closed even after a failure. */
bool render_target_open(RenderTarget *render_target, const Options *options, Problem *problem);
void render_target_close(RenderTarget *render_target);

/* Presses the keys of --press. Then runs the window, or saves --frames and --screenshot. */
bool render_target_show(RenderTarget *render_target, const App *app, const Options *options,
                        Problem *problem);

/* Draws an app, and saves that as a PNG file. */
bool render_target_save(RenderTarget *render_target, const App *app, const char *path,
                        Problem *problem);

#endif
