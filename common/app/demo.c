#include "app/demo.h"

#include "sim/recording.h"
#include "ui/demo/scene_run.h"

#define AFTER_THE_FAULT_US (4 * SECOND)

static void begin(DemoMenu *demo_menu, const DemoStart *start, const DisplayOptions *options) {
    Demo *demo = demo_menu->lecture.demo;
    const Scene *scene = start->scene;
    if (start->is_lecture) {
        demo_menu_show_lecture(demo_menu, scene != NULL ? lecture_step_of(scene) : 0);
    } else if (scene != NULL) {
        demo_menu_show_scene(demo_menu, scene);
    }
    Micros *now_us = &demo->inspector.now_us;
    if (scene != NULL && start->has_moment) {
        *now_us += start->moment_us;
    } else if (scene != NULL && display_wants_files(options) &&
               scene_run_find_fault(&demo->runs[0], now_us)) {
        *now_us -= options->frames_folder != NULL ? 2 * SECOND : 0;
    }
}

static bool save_slides(DemoMenu *demo_menu, const App *app, Display *display, Problem *problem) {
    enum { SLIDE_DIGITS = 2 };
    const DisplayOptions *options = &display->options;
    bool saved = true;
    demo_menu->showing = SHOWING_LECTURE;
    for (int32_t step = 0; saved && step < LECTURE_STEPS; step++) {
        lecture_pose(&demo_menu->lecture, step);
        app->draw(app->state, &display->canvas);
        saved = options->writer.save_numbered(&display->canvas, options->slides_folder,
                                              SLIDE_DIGITS, step + 1, LECTURE_STEPS, problem);
    }
    return saved;
}

bool demo_present(DemoMenu *demo_menu, const DemoStart *start, Display *display, Problem *problem) {
    const App app = demo_menu_app(demo_menu);
    begin(demo_menu, start, &display->options);
    return display->options.slides_folder != NULL ? save_slides(demo_menu, &app, display, problem)
                                                  : display_show(display, &app, problem);
}

/* Plays until a little after the fault, and says when that was. */
static bool play_past_fault(SceneRun *scene_run, const Scene *scene, Micros *fault_us,
                            Problem *problem) {
    if (!scene_run_open(scene_run)) {
        return problem_set(problem, "out of memory");
    }
    scene_run_set(scene_run, scene, scene->settings);
    const bool is_found = scene_run_find_fault(scene_run, fault_us);
    if (is_found) {
        replay_buffer_seek(scene_run->replay_buffer, *fault_us + AFTER_THE_FAULT_US);
    }
    scene_run_close(scene_run);
    if (scene_run->failure.text[0] != '\0') {
        return problem_set(problem, "%s", scene_run->failure.text);
    }
    return is_found ||
           problem_set(problem, "the fault of scene %s does not show with this code and seed",
                       scene->name);
}

bool demo_record(const Scene *scene, HostMaker maker, uint64_t seed, FILE *recording,
                 Problem *problem) {
    static const InputRecording no_keys;
    SceneRun scene_run = {maker, seed, &no_keys, .recording = recording};
    RecordingNote note = {.node = scene->panes[0], .player = NO_PLAYER};
    if (!play_past_fault(&scene_run, scene, &note.at_us, problem)) {
        return false;
    }
    snprintf(note.check, sizeof note.check, "%s", scene->title);
    snprintf(note.message, sizeof note.message, "%s %s", scene->watch, scene->question);
    recording_append_note(recording, &note);
    return true;
}
