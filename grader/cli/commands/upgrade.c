/* netlab upgrade */
#include "grader/course/upgrade.h"
#include "grader/cli/choices.h"
#include "grader/cli/command.h"
#include "grader/os/interruption.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <glib.h>

/* It is hidden, so nothing in it is graded or packed. An earlier backup is never written to. */
static const char *new_backup_folder(const char *folder) {
    const char *path = path_join(folder, ".before-upgrade");
    for (unsigned number = 2; is_folder(path); number++) {
        path = path_join(folder, text_format(".before-upgrade-%u", number));
    }
    return path;
}

static void print_changed(const json_t *files, const char *folder, const char *backup) {
    for (size_t i = 0; i < json_array_size(files); i++) {
        terminal_item("Upgraded ", "%s", path_join(folder, json_line(files, i)));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    if (json_array_size(files) == 0) {
        g_string_append_printf(text, "No file in %s uses the old names.", folder);
    } else {
        g_string_append_printf(text, "Your files as they were are in %s.", backup);
    }
    text_make_safe(text->str);
    terminal_paragraph(0, "", text->str);
}

static Outcome upgrade(const Home *home, const Options *options, Problem *problem) {
    Sources sources;
    if (!choose_own_folder(home, options, &sources, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    const char *folder = sources.root;
    const char *backup = new_backup_folder(folder);
    interruption_put_off();
    json_t *files = upgrade_folder(folder, UPGRADE_OLD_FILES, backup, problem);
    if (files == NULL) {
        return OUTCOME_BROKE;
    }
    json_t *names = json_array();
    for (size_t i = 0; i < json_array_size(files); i++) {
        json_array_append_new(names, json_of_text(json_line(files, i)));
    }
    if (options_have(options, OPTION_JSON)) {
        json_t *kept = json_array_size(files) > 0 ? json_of_text(backup) : json_null();
        json_decref(files);
        return json_print(
            json_pack("{si so so}", "format", JSON_FORMAT, "files", names, "backup", kept),
            OUTCOME_SUCCESS, problem);
    }
    print_changed(files, folder, backup);
    json_decref(names);
    json_decref(files);
    return OUTCOME_SUCCESS;
}

const CliCommand command_upgrade = {
    .name = "upgrade",
    .summary = "give your lab files the names that today's headers use",
    .details =
        "It is for files that were written with the first release. It changes only names, and "
        "keeps a copy of each file that it changes. docs/changelog.md has more.",
    .options = OPTIONS(OPTION_FROM),
    .run = upgrade,
};
