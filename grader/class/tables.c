#include "grader/class/tables.h"

#include "base/integers.h"
#include "grader/class/by_hand.h"
#include "grader/class/marks_folder.h"
#include "grader/output/csv.h"
#include "grader/output/json.h"

#include <string.h>

/* Where a row has each student's own file and what it equals, under their folder. */
static json_t *copies_by_student(const json_t *copies) {
    json_t *found = json_object();
    for (size_t i = 0; i < json_array_size(copies); i++) {
        const json_t *copy = json_array_get(copies, i);
        const json_t *students = json_object_get(copy, "students");
        for (size_t j = 0; j < json_array_size(students); j++) {
            const bool is_courses = strcmp(text_at(copy, "equals"), "each other") != 0;
            const char *folder = json_line(students, j);
            json_object_set_new(
                found, folder,
                json_sprintf("%s%s%s = %s", text_at(found, folder),
                             json_object_get(found, folder) != NULL ? "; " : "",
                             text_at(copy, "file"),
                             is_courses ? text_at(copy, "equals") : json_line(students, j == 0)));
        }
    }
    return found;
}

static bool write_results(const json_t *summary, const char *folder, Problem *problem) {
    static const char *const columns[] = {
        "student",  "lms_id",  "lab",   "score", "max_score", "status", "flagged_late",
        "borrowed", "same_as", "doubt", "seed",  "version",   "folder", "notes"};
    const json_t *marks = json_object_get(summary, "marks");
    json_t *copies = copies_by_student(json_object_get(summary, "copies"));
    json_t *rows = json_array();
    for (size_t i = 0; i < json_array_size(marks); i++) {
        json_t *row = json_copy(json_array_get(marks, i));
        json_object_set(row, "same_as", json_object_get(copies, text_at(row, "folder")));
        /* A spreadsheet would take "0,1" for a number. */
        json_object_set_new(row, "borrowed",
                            json_sprintf("%s%s", text_at(row, "borrowed")[0] != '\0' ? "labs " : "",
                                         text_at(row, "borrowed")));
        json_array_append_new(rows, row);
    }
    const bool works = csv_write_table(path_join(folder, "results.csv"), columns, COUNT_OF(columns),
                                       rows, problem);
    json_decref(rows);
    json_decref(copies);
    return works;
}

static bool write_unmatched(const json_t *lines, const char *folder, Problem *problem) {
    AtomicFile atomic;
    if (!atomic_file_open(&atomic, path_join(folder, "unmatched.txt"), problem)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(lines); i++) {
        fprintf(atomic.file, "%s\n", json_line(lines, i));
    }
    return atomic_file_commit(&atomic, problem);
}

bool tables_write(const Home *home, const json_t *summary, const char *folder, Problem *problem) {
    static const char *const columns[] = {"run", "student", "lms_id", "was", "now", "what_changed"};
    return write_results(summary, folder, problem) &&
           write_unmatched(json_object_get(summary, "unmatched"), folder, problem) &&
           csv_write_table(path_join(folder, "changes.csv"), columns, COUNT_OF(columns),
                           json_object_get(summary, "changes"), problem) &&
           by_hand_prepare(home, summary, folder, problem);
}
