/* Where an app's pictures go: to a window, or to the files that the flags name. */
#ifndef GRADER_SDL_OUTLET_H
#define GRADER_SDL_OUTLET_H

#include "grader/cli/options.h"
#include "ui/window/window.h"

typedef struct {
    Canvas canvas;
    Window *window;           /* NULL if the flags ask for files */
    double frames_per_second; /* that the window showed */
} Outlet;

bool outlet_wants_files(const Options *options);

/* It must not be moved, and must be closed even after a failure. */
bool outlet_open(Outlet *outlet, const Options *options, Problem *problem);
void outlet_close(Outlet *outlet);

/* Presses the keys of --press. Then runs the window, or saves --frames and --screenshot. */
bool outlet_show(Outlet *outlet, const App *app, const Options *options, Problem *problem);

/* Draws an app, and saves that as a PNG file. */
bool outlet_save(Outlet *outlet, const App *app, const char *path, Problem *problem);

#endif
