#include "grader/sdl/recorded_scenes.h"

#include "grader/output/json.h"
#include "grader/output/terminal.h"
#include "grader/sdl/viewing.h"
#include "sim/recording.h"
#include "ui/demo/scene_run.h"

#include <stdlib.h>

#define AFTER_THE_FAULT_US (4 * SECOND)

/* Plays until a little after the fault, and says when that was. */
static bool play(SceneRun *scene_run, const Scene *scene, Micros *fault_us, Problem *problem) {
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

Outcome scene_record(LabLoader *lab_loader, const Scene *scene, const Options *options,
                     Problem *problem) {
    static const InputRecording no_keys;
    AtomicFile atomic;
    if (!atomic_file_open(&atomic, options->texts[OPTION_RECORD], problem)) {
        return OUTCOME_BAD_INPUT;
    }
    SceneRun scene_run = {lab_loader_maker(lab_loader), (uint64_t)options->numbers[OPTION_SEED],
                          &no_keys, .recording = atomic.file};
    RecordingNote note = {.node = scene->panes[0], .player = NO_PLAYER};
    if (!play(&scene_run, scene, &note.at_us, problem)) {
        atomic_file_discard(&atomic);
        return OUTCOME_FAILED;
    }
    snprintf(note.check, sizeof note.check, "%s", scene->title);
    snprintf(note.message, sizeof note.message, "%s %s", scene->watch, scene->question);
    recording_append_note(atomic.file, &note);
    return atomic_file_commit(&atomic, problem) ? OUTCOME_SUCCESS : OUTCOME_BROKE;
}

Outcome scene_show_recorded(const Home *home, const Scene *scene, const Options *options,
                            Problem *problem) {
    scene = scene != NULL ? scene : scenes;
    const char *path = home_recorded_path(home, text_format("%s.replay", scene->name));
    if (!is_file(path) ||
        options_have_any(options,
                         OPTIONS(OPTION_LECTURE, OPTION_SLIDES, OPTION_MISTAKE, OPTION_SEED,
                                 OPTION_RECORD, OPTION_PRESS, OPTION_MOMENT))) {
        problem_set(problem, "that needs solutions/, which this copy lacks; docs/lectures.md has a "
                             "picture of each scene, and '--from labs' runs them on your code");
        return OUTCOME_BAD_INPUT;
    }
    const Outcome outcome = view_recording(path, scene, options, problem);
    if (outcome == OUTCOME_SUCCESS && options_have(options, OPTION_JSON)) {
        return json_print(
            json_pack("{si so}", "format", JSON_FORMAT, "recording", json_of_text(path)), outcome,
            problem);
    }
    if (outcome == OUTCOME_SUCCESS) {
        terminal_paragraph(0, "",
                           "That was a recording of the reference, since this copy lacks "
                           "its code. 'demo --list' names the other scenes, and '--from labs' "
                           "runs them on your code, with their switches.");
    }
    return outcome;
}
