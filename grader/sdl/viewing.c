/* netlab replay, once netlab has printed the text. */
#include "grader/sdl/viewing.h"

#include "grader/sdl/outlet.h"
#include "grader/sdl/runs.h"
#include "ui/replay/viewer.h"

#include <errno.h>
#include <string.h>

static void stage(Theatre *theatre, const Scene *scene) {
    memcpy(theatre->panes, scene->panes, sizeof scene->panes);
    memcpy(theatre->meters, scene->meters, sizeof scene->meters);
    theatre->overlays = scene->overlays;
    theatre->now_us = theatre->marked_us;
}

static bool show(Viewer *viewer, const Scene *scene, const Options *options, Problem *problem) {
    if (scene != NULL) {
        stage(&viewer->theatre, scene);
    }
    const App app = viewer_app(viewer);
    if (options_have(options, OPTION_AT)) {
        viewer->theatre.now_us = SDL_min(options->numbers[OPTION_AT], viewer->theatre.last_us);
        viewer->theatre.is_paused = true;
    }
    if (outlet_wants_files(options)) {
        viewer->theatre.is_paused &=
            !options_have(options, OPTION_FRAMES) && !options_have(options, OPTION_STAY);
    }
    Outlet outlet;
    const bool shown =
        outlet_open(&outlet, options, problem) && outlet_show(&outlet, &app, options, problem);
    outlet_close(&outlet);
    return shown;
}

Outcome view_recording(const char *path, const Scene *scene, const Options *options,
                       Problem *problem) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        problem_set(problem, "cannot read %s: %s", path, strerror(errno));
        return OUTCOME_BAD_INPUT;
    }
    Viewer viewer;
    Problem why;
    const bool shown = viewer_open(&viewer, file, path_name(path), &why)
                           ? show(&viewer, scene, options, problem)
                           : problem_set(problem, "cannot replay %s: %s", path, why.text);
    viewer_close(&viewer);
    fclose(file);
    return shown ? OUTCOME_SUCCESS : OUTCOME_BAD_INPUT;
}

Outcome run_replay(const Home *home, const Options *options, Problem *problem) {
    (void)home;
    return view_recording(options->argument != NULL ? options->argument : "", NULL, options,
                          problem);
}
