#include "grader/cli/gradebook_output.h"

#include "base/integers.h"
#include "grader/cli/outputs.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <glib.h>
#include <string.h>

MarksRequest gradebook_request(const Options *options, const Policy *policy, const ClassList *book,
                               const char *folder) {
    return (MarksRequest){folder,
                          policy,
                          options_have(options, OPTION_COURSE),
                          book,
                          options->texts[OPTION_ROSTER],
                          options->texts[OPTION_MATCH]};
}

const char *gradebook_path_beside(const Options *options, const char *ending) {
    const char *out = options->texts[OPTION_OUT_FILE];
    return text_format(
        "%.*s-%s", (int)(strlen(out) - (text_ends(out, ".csv") ? strlen(".csv") : 0)), out, ending);
}

/* A gradebook can have any ending. Its workings show that an earlier run wrote it. */
bool gradebook_may_write(const Options *options, Problem *problem) {
    const char *workings = gradebook_path_beside(options, "workings.csv");
    const char *feedback = gradebook_path_beside(options, "feedback.zip");
    const char *out = options->texts[OPTION_OUT_FILE];
    const bool has_own_workings = is_file(workings) && !is_file(text_format("%s.csv", out));
    const Output outputs[] = {
        {OPTION_OUT_FILE, OUTPUT_MARKS_TABLE, out, has_own_workings},
        {OPTION_OUT_FILE, OUTPUT_MARKS_TABLE, workings, false},
        {OPTION_OUT_FILE, OUTPUT_FEEDBACK, feedback, false},
    };
    return outputs_check(options, NULL, outputs, COUNT_OF(outputs), problem);
}

bool working_has(const json_t *working, const char *key) {
    return json_object_get(working, key) != NULL && !json_is_null(json_object_get(working, key));
}

bool working_is_filled(const json_t *working) {
    return working_has(working, "mark");
}

bool working_is_left(const json_t *working) {
    return working_has(working, "left_because");
}

bool working_replaces(const json_t *working) {
    return working_has(working, "replaces");
}

size_t workings_count(const json_t *workings, WorkingFilter filter) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(workings); i++) {
        count += filter(json_array_get(workings, i));
    }
    return count;
}

/* A member of a group is named after the group. */
static const char *label_of(const json_t *working) {
    const char *name = text_at(working, "student");
    const char *id = text_at(working, "lms_id");
    g_autoptr(GString) label = g_string_new(NULL);
    g_string_append_printf(label, id[0] != '\0' ? "%s (%s)" : "%s%s", name, id);
    if (working_has(working, "member")) {
        g_string_append_printf(label, ", for %s", text_at(working, "member"));
    }
    return text_keep(label->str);
}

void workings_print(const json_t *workings, WorkingFilter filter, const char *heading,
                    const char *key) {
    if (workings_count(workings, filter) > 0) {
        printf("\n");
        terminal_paragraph(0, "", heading);
    }
    for (size_t i = 0; i < json_array_size(workings); i++) {
        const json_t *working = json_array_get(workings, i);
        if (filter(working)) {
            const char *detail = json_as_text(json_object_get(working, key));
            g_autoptr(GString) line = g_string_new(label_of(working));
            g_string_append_printf(line, "%s%s", detail[0] != '\0' ? ": " : "", detail);
            text_make_safe(line->str);
            terminal_paragraph(2, "- ", line->str);
        }
    }
}

void gradebook_print_lines(const json_t *lines) {
    for (size_t i = 0; i < json_array_size(lines); i++) {
        printf("\n");
        terminal_paragraph(0, "", json_line(lines, i));
    }
}
