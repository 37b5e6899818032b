/* netlab reset */
#include "grader/cli/choices.h"
#include "grader/cli/command.h"
#include "grader/course/starters.h"
#include "grader/os/interruption.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <glib.h>

static void print_reset(const char *file, const char *kept) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "%s is the starter.", file);
    if (kept != NULL) {
        g_string_append_printf(text, " Yours is kept as %s.", kept);
    }
    text_make_safe(text->str);
    terminal_paragraph(0, "", text->str);
}

static bool restore_each(const Home *home, const Sources *sources, ModuleSet modules, json_t *rows,
                         Problem *problem) {
    for (ModuleId module = 0; module < MODULE_COUNT; module++) {
        const char *file = sources->files[module];
        const char *kept;
        if ((modules & MODULE(module)) == 0) {
            continue;
        }
        if (!starter_restore(home, sources, module, &kept, problem)) {
            return false;
        }
        if (rows == NULL) {
            print_reset(file, kept);
        } else {
            json_array_append_new(rows, json_pack("{so so}", "file", json_of_text(file), "kept",
                                                  kept != NULL ? json_of_text(kept) : json_null()));
        }
    }
    return true;
}

static Outcome reset(const Home *home, const Options *options, Problem *problem) {
    Sources sources;
    ModuleSet modules = 0;
    if (options->argument == NULL) {
        problem_set(problem, "say which lab to reset, as in 'reset 4' or 'reset connection'");
        return OUTCOME_BAD_INPUT;
    }
    if (!modules_parse(options->argument, &modules, problem) ||
        !choose_own_folder(home, options, &sources, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    interruption_put_off();
    json_t *rows = options_have(options, OPTION_JSON) ? json_array() : NULL;
    if (!restore_each(home, &sources, modules, rows, problem)) {
        json_decref(rows);
        return OUTCOME_BROKE;
    }
    return rows != NULL ? json_print(json_pack("{si so}", "format", JSON_FORMAT, "files", rows),
                                     OUTCOME_SUCCESS, problem)
                        : OUTCOME_SUCCESS;
}

const CliCommand command_reset = {
    .name = "reset",
    .argument = "LAB",
    .summary = "put a lab's starter back, and keep your file beside it",
    .details =
        "LAB can also be one file of lab 3 or 9, as in connection or delta. Your answers and "
        "tests are left as they are.",
    .options = OPTIONS(OPTION_FROM),
    .run = reset,
};
