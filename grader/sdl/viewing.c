/* netlab replay, once netlab has printed the text. */
#include "grader/sdl/viewing.h"

#include "grader/sdl/render_target.h"
#include "grader/sdl/runs.h"
#include "ui/replay/viewer.h"

#include <errno.h>
#include <string.h>

static void stage(Inspector *inspector, const Scene *scene) {
    memcpy(inspector->panes, scene->panes, sizeof scene->panes);
    memcpy(inspector->meters, scene->meters, sizeof scene->meters);
    inspector->overlays = scene->overlays;
    inspector->now_us = inspector->marked_us;
}

static bool show(Viewer *viewer, const Scene *scene, const Options *options, Problem *problem) {
    if (scene != NULL) {
        stage(&viewer->inspector, scene);
    }
    const App app = viewer_app(viewer);
    if (options_have(options, OPTION_AT)) {
        viewer->inspector.now_us = SDL_min(options->numbers[OPTION_AT], viewer->inspector.last_us);
        viewer->inspector.is_paused = true;
    }
    if (render_target_wants_files(options)) {
        viewer->inspector.is_paused &=
            !options_have(options, OPTION_FRAMES) && !options_have(options, OPTION_STAY);
    }
    RenderTarget render_target;
    const bool shown = render_target_open(&render_target, options, problem) &&
                       render_target_show(&render_target, &app, options, problem);
    render_target_close(&render_target);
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
