#include "grader/sdl/recorded_scenes.h"

#include "app/demo.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"
#include "grader/sdl/viewing.h"

#include <stdlib.h>

Outcome scene_record(LabLoader *lab_loader, const Scene *scene, const Options *options,
                     Problem *problem) {
    AtomicFile atomic;
    if (!atomic_file_open(&atomic, options->texts[OPTION_RECORD], problem)) {
        return OUTCOME_BAD_INPUT;
    }
    if (!demo_record(scene, lab_loader_maker(lab_loader), (uint64_t)options->numbers[OPTION_SEED],
                     atomic.file, problem)) {
        atomic_file_discard(&atomic);
        return OUTCOME_FAILED;
    }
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
