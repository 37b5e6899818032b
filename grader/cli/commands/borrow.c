/* netlab borrow */
#include "grader/cli/choices.h"
#include "grader/cli/command.h"
#include "grader/course/borrowed.h"
#include "grader/output/grade_json.h"
#include "grader/output/terminal.h"

#include <glib.h>

/* It does not go through choose_code, so that --undo works even if the borrowed files are gone. */
static bool choose_borrowed(const Home *home, const Options *options, Sources *sources,
                            ModuleSet *borrowed, Problem *problem) {
    const bool undoes = options_have(options, OPTION_UNDO);
    ModuleSet named = 0;
    if (!choose_own_folder(home, options, sources, problem) ||
        !borrowed_read(sources->root, borrowed, problem)) {
        return false;
    }
    if (options->argument == NULL) {
        return !undoes || problem_set(problem, "say what to give back, as in 'borrow 3 --undo'");
    }
    if (!modules_parse(options->argument, &named, problem) ||
        (!undoes && !sources_borrow(sources, home, named, problem))) {
        return false;
    }
    if (undoes && (*borrowed & named) == 0) {
        return problem_set(problem, "%.60s is not borrowed", options->argument);
    }
    *borrowed = undoes ? *borrowed & ~named : *borrowed | named;
    return true;
}

static Outcome borrow(const Home *home, const Options *options, Problem *problem) {
    ModuleSet borrowed = 0;
    Sources sources;
    if (!choose_borrowed(home, options, &sources, &borrowed, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    if (options->argument != NULL && !borrowed_write(sources.root, borrowed, problem)) {
        return OUTCOME_BROKE;
    }
    if (options_have(options, OPTION_JSON)) {
        return json_print(json_pack("{si so}", "format", JSON_FORMAT, "borrowed_modules",
                                    json_of_modules(borrowed)),
                          OUTCOME_SUCCESS, problem);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    if (borrowed == 0) {
        g_string_append(text, "Nothing is borrowed.");
    } else {
        g_string_append_printf(
            text,
            "Borrowed: %s. The reference stands in for that in later labs, and every result "
            "says so. Your own files are as they were, and grading a borrowed lab still "
            "grades yours. --undo stops borrowing.",
            modules_list(borrowed));
    }
    terminal_paragraph(0, "", text->str);
    return OUTCOME_SUCCESS;
}

const CliCommand command_borrow = {
    .name = "borrow",
    .argument = "[LIST]",
    .summary = "use the reference for a lab from now on, to catch up",
    .details =
        "LIST is labs, as in 3 or 0-2, or one file of lab 3 or 9, as in connection or delta. It "
        "is as if every command were given --borrow. With no LIST it says what is borrowed.",
    .options = OPTIONS(OPTION_UNDO, OPTION_FROM),
    .run = borrow,
};
