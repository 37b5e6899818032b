#include "grader/class/batch_summary.h"

#include "base/decimal.h"
#include "grader/class/download/extract.h"
#include "grader/class/marks_folder.h"
#include "grader/os/text.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <glib.h>
#include <string.h>

static size_t count_status(const json_t *marks, HandinStatus status) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(marks); i++) {
        count +=
            strcmp(text_at(json_array_get(marks, i), "status"), handin_status_name(status)) == 0;
    }
    return count;
}

static Name label_of(const json_t *row) {
    Student student = {.name = name_of(text_at(row, "student"), strlen(text_at(row, "student")))};
    snprintf(student.id, sizeof student.id, "%s", text_at(row, "lms_id"));
    return student_label(&student);
}

static void print_ungraded(const json_t *marks) {
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const json_t *mark = json_array_get(marks, i);
        const json_t *notes = json_object_get(mark, "notes");
        if (json_is_integer(json_object_get(mark, "score"))) {
            continue;
        }
        printf("  %-9s%s\n", text_at(mark, "status"), label_of(mark).text);
        for (size_t line = 0; line < json_array_size(notes); line++) {
            terminal_paragraph(11, "", json_line(notes, line));
        }
    }
}

static void print_doubts(const json_t *marks) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const json_t *mark = json_array_get(marks, i);
        if (text_at(mark, "doubt")[0] != '\0') {
            printf("%s  %-9d%s: %s\n", count++ == 0 ? "\nWorth a look:\n" : "",
                   (int)integer_at(mark, "score"), label_of(mark).text, text_at(mark, "doubt"));
        }
    }
}

static void print_kept(const json_t *marks) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const json_t *mark = json_array_get(marks, i);
        if (text_at(mark, "kept_because")[0] != '\0') {
            printf("%s", count++ == 0 ? "\nStill marked on their earlier hand-in:\n" : "");
            terminal_paragraph(
                2, "",
                text_format("%s: %.200s.", label_of(mark).text, text_at(mark, "kept_because")));
        }
    }
}

static void print_changes(const json_t *summary) {
    const json_t *changes = json_object_get(summary, "changes");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        if (integer_at(change, "run") == integer_at(summary, "run")) {
            printf("%s  %s: %s -> %s\n", count++ == 0 ? "\nChanged since the last run:\n" : "",
                   label_of(change).text, text_at(change, "was"), text_at(change, "now"));
        }
    }
    printf("%s", count == 0 && integer_at(summary, "run") > 1
                     ? "\nNo mark has changed since the last run.\n"
                     : "");
}

static void print_summary(const json_t *summary, const char *folder) {
    const json_t *marks = json_object_get(summary, "marks");
    const json_t *unmatched = json_object_get(summary, "unmatched");
    const size_t graded = count_status(marks, HANDIN_GRADED);
    int64_t total = 0;
    bool is_provisional = false;
    for (size_t i = 0; i < json_array_size(marks); i++) {
        total += integer_at(json_array_get(marks, i), "score");
        is_provisional |= json_is_true(json_object_get(json_array_get(marks, i), "provisional"));
    }
    printf("%zu of %zu hand-ins have a mark", graded, json_array_size(marks));
    printf("%s%s.\n", graded > 0 ? ", with a mean of " : "",
           graded > 0 ? decimal(total, (int64_t)graded, 1).text : "");
    printf("%s", is_provisional ? "They are provisional: the sanitizers cannot run here.\n" : "");
    printf("%s", graded < json_array_size(marks) ? "\nNo mark:\n" : "");
    print_ungraded(marks);
    print_doubts(marks);
    printf("%s", json_array_size(unmatched) > 0 ? "\nNot matched to a student:\n" : "");
    for (size_t i = 0; i < json_array_size(unmatched); i++) {
        terminal_paragraph(2, "", json_line(unmatched, i));
    }
    const json_t *kept = json_object_get(summary, "kept");
    for (size_t i = 0; i < json_array_size(kept); i++) {
        printf("%s", i == 0 ? "\n" : "");
        terminal_paragraph(0, "", json_line(kept, i));
    }
    print_kept(marks);
    print_changes(summary);
    g_autoptr(GString) text = g_string_new(NULL);
    if (json_array_size(json_object_get(summary, "copies")) > 0) {
        g_string_append(text, "Some files equal each other or a solution. ");
    }
    if (json_is_object(json_object_get(summary, "shard"))) {
        g_string_append(text, "This is one shard. When all are done, 'netlab merge' joins them.");
    } else {
        g_string_append_printf(text,
                               "Open %s. 'netlab gradebook' puts the marks in your gradebook.",
                               path_join(folder, "class.html"));
    }
    text_make_safe(text->str);
    printf("\n");
    terminal_paragraph(0, "", text->str);
}

Outcome batch_summary_print(json_t *summary, const char *folder, bool as_json, Problem *problem) {
    terminal_progress_end();
    if (summary == NULL) {
        return OUTCOME_BROKE;
    }
    const Outcome outcome = count_status(json_object_get(summary, "marks"), HANDIN_BROKE) > 0
                                ? OUTCOME_BROKE
                                : OUTCOME_SUCCESS;
    if (as_json) {
        return json_print(summary, outcome, problem);
    }
    print_summary(summary, folder);
    json_decref(summary);
    return outcome;
}
