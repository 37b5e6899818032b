/* netlab hint */
#include "grader/cli/workspace.h"
#include "grader/course/hints.h"
#include "grader/os/text.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <glib.h>

static Outcome say_no_hint(const Workspace *space, uint8_t lab, const CachedScore *cached,
                           Problem *problem) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (cached->failure == NULL) {
        g_string_append_printf(text, "No check of lab %u fails, so you need no hint.", lab);
    } else {
        g_string_append_printf(text, "%s, which no hint is about. This names the line:\n%s",
                               cached->builds
                                   ? "What fails is a bad memory access or undefined behaviour"
                                   : "The code does not build",
                               workspace_command(space, text_format("grade %u", lab)));
    }
    if (options_have(space->options, OPTION_JSON)) {
        return json_print(json_pack("{si si sn s[] ss}", "format", JSON_FORMAT, "lab", lab, "part",
                                    "steps", "message", text->str),
                          OUTCOME_SUCCESS, problem);
    }
    terminal_paragraph(0, "", text->str);
    return OUTCOME_SUCCESS;
}

static void print_hints(const Workspace *space, uint8_t lab, const CachedScore *cached,
                        const Hints *hints, size_t steps) {
    const char *id = cached->failure->id;
    terminal_paragraph(0, "",
                       text_format("Lab %u fails check %s, which is about part %u: %.200s.", lab,
                                   id, cached->part, hints->title));
    for (size_t step = 0; step < steps; step++) {
        printf("\n");
        terminal_paragraph(0, text_format("%zu. ", step + 1), hints->steps[step]);
    }
    printf("\n");
    if (steps < HINT_STEPS) {
        terminal_paragraph(
            0, "",
            text_format("That is step %zu of %d. Try it before you ask again.", steps, HINT_STEPS));
        return;
    }
    terminal_paragraph(0, "", "That is the last step. To look at the fault itself:");
    terminal_lines(2, "", workspace_command(space, text_format("report %u", lab)));
    terminal_lines(2, "", workspace_command(space, text_format("debug %s", id)));
}

static Outcome give_hint(Workspace *space, Problem *problem) {
    uint8_t lab = 0;
    const Outcome outcome = workspace_choose_lab(space, &lab, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    const GradePlan plan = workspace_plan(space, lab);
    CachedScore cached;
    if (!score_cache_find(&plan, lab, &cached, problem)) {
        return OUTCOME_BROKE;
    }
    terminal_progress_end();
    if (cached.part == 0) {
        return say_no_hint(space, lab, &cached, problem);
    }
    Hints hints;
    size_t steps = 0;
    if (!hints_read(&hints, space->home, lab, cached.part, problem) ||
        !hints_advance(space->home, lab, cached.part, &steps, problem)) {
        return OUTCOME_BROKE;
    }
    if (!options_have(space->options, OPTION_JSON)) {
        print_hints(space, lab, &cached, &hints, steps);
        return OUTCOME_SUCCESS;
    }
    json_t *list = json_array();
    for (size_t step = 0; step < steps; step++) {
        json_array_append_new(list, json_of_text(hints.steps[step]));
    }
    return json_print(json_pack("{si si si ss so}", "format", JSON_FORMAT, "lab", lab, "part",
                                cached.part, "check", cached.failure->id, "steps", list),
                      OUTCOME_SUCCESS, problem);
}

const CliCommand command_hint = {
    .name = "hint",
    .argument = "[LAB]",
    .summary = "give the next of three hints for the part that fails",
    .details = "With no LAB it takes the first that is unfinished. Hints cost nothing, and nobody "
               "is told. They are all in each lab's hints.md.",
    .options = OPTIONS(WORKSPACE_OPTIONS),
    .work = give_hint,
};
