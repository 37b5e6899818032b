/* Where an app's pictures go: to a window, or to files. */
#ifndef APP_DISPLAY_H
#define APP_DISPLAY_H

#include "ui/window/window.h"

/* The caller's way to save pictures. */
typedef struct {
    bool (*save)(const Canvas *canvas, const char *path, Problem *problem);
    /* Saves one of a series in a folder, named by its number, which has `digits` and counts from 1.
     */
    bool (*save_numbered)(const Canvas *canvas, const char *folder, int digits, int64_t number,
                          int64_t count, Problem *problem);
} PictureWriter;

/* Any string may be NULL. A window is opened only if no file or folder is named. */
typedef struct {
    const char *screenshot;    /* a file for the last picture */
    const char *frames_folder; /* for 30 pictures a second */
    const char *slides_folder; /* for each step of the lecture */
    PictureWriter writer;

    const char *keys; /* pressed first, as app_press reads them */
    Micros stay_us;   /* 0 shows a window until it is closed */
    bool is_fullscreen;
    bool has_screen; /* whether a window would be seen */
} DisplayOptions;

typedef struct {
    DisplayOptions options;
    Canvas canvas;
    Window *window;           /* NULL if the options ask for files */
    double frames_per_second; /* that the window showed */
} Display;

bool display_wants_files(const DisplayOptions *options);

/* It must not be moved, and must be closed even after a failure. */
bool display_open(Display *display, Problem *problem);
void display_close(Display *display);

/* Presses the keys. Then runs the window, or saves the frames and the screenshot. */
bool display_show(Display *display, const App *app, Problem *problem);

/* Draws an app and saves the screenshot, if the options ask for one. */
bool display_save_screenshot(Display *display, const App *app, Problem *problem);

#endif
