#include "grader/class/marks_folder.h"

#include "grader/course/borrowed.h"
#include "grader/course/handin.h"
#include "grader/os/folder_list.h"
#include "grader/os/locks.h"
#include "grader/os/tree.h"
#include "grader/output/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define UNFINISHED_FILE "unfinished.json"

static json_t *read_summary(const char *folder, const char *name, Problem *problem) {
    const char *path = path_join(folder, name);
    json_error_t error;
    json_t *summary = json_load_file(path, 0, &error);
    if (!is_file(path)) {
        problem_set(problem, "%.900s is not a folder that 'netlab batch' wrote", folder);
    } else if (summary == NULL) {
        problem_set(problem, "%.700s is damaged: line %d: %s", path, error.line, error.text);
    } else if (integer_at(summary, "format") != MARKS_FORMAT) {
        problem_set(problem, "%.700s is in format %d, and this netlab reads format %d", path,
                    (int)integer_at(summary, "format"), MARKS_FORMAT);
    } else if (integer_at(summary, "lab") < 0 || integer_at(summary, "lab") >= LAB_COUNT) {
        problem_set(problem, "%.700s is for a lab that this course does not have", path);
    } else {
        return summary;
    }
    json_decref(summary);
    return NULL;
}

static bool suits(const char *folder, uint8_t lab, Problem *problem) {
    const char *name = is_file(path_join(folder, SUMMARY_FILE)) ? SUMMARY_FILE : UNFINISHED_FILE;
    if (!is_file(path_join(folder, name))) {
        return tree_is_empty(folder) ||
               problem_set(problem, "%.900s has other things in it; give --out a new folder",
                           folder);
    }
    json_t *summary = read_summary(folder, name, problem);
    const bool is_same_lab =
        summary != NULL &&
        (integer_at(summary, "lab") == lab ||
         problem_set(problem, "%.900s has the marks of lab %d; give each lab its own folder",
                     folder, (int)integer_at(summary, "lab")));
    json_decref(summary);
    return is_same_lab;
}

bool marks_begin(const char *folder, uint8_t lab, Problem *problem) {
    json_t *note = json_pack("{si si}", "format", MARKS_FORMAT, "lab", lab);
    const bool is_begun = suits(folder, lab, problem) &&
                          folder_lock(folder, problem) == LOCK_TAKEN &&
                          marks_write_json(path_join(folder, UNFINISHED_FILE), note, problem);
    json_decref(note);
    return is_begun;
}

void marks_finish(const char *folder) {
    remove(path_join(folder, UNFINISHED_FILE));
}

json_t *marks_read(const char *folder, Problem *problem) {
    if (is_file(path_join(folder, UNFINISHED_FILE))) {
        problem_set(problem, "the batch in %.900s did not finish; run its command again", folder);
        return NULL;
    }
    return read_summary(folder, SUMMARY_FILE, problem);
}

json_t *marks_read_earlier(const char *folder, uint8_t lab) {
    Problem ignored; /* marks_begin words it */
    json_t *summary = read_summary(folder, SUMMARY_FILE, &ignored);
    if (integer_at(summary, "lab") != lab) {
        json_decref(summary);
        return NULL;
    }
    return summary;
}

/* A result lists the files that were graded. One that has no list has only the kinds of file that
 * a hand-in holds. */
static void remove_graded_files(const json_t *result, const char *labs) {
    const json_t *listed = json_object_get(result, "graded_files");
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const char *path = path_join(labs, json_line(listed, i));
        if (tree_holds(labs, path)) {
            remove(path);
        }
    }
    for (uint8_t lab = 0; listed == NULL && lab < LAB_COUNT; lab++) {
        g_autoptr(GPtrArray) files = folder_list(path_join(labs, lab_get(lab)->folder), "");
        for (guint i = 0; i < files->len; i++) {
            const char *file = files->pdata[i];
            if (handin_takes(lab, path_name(file))) {
                remove(file);
            }
        }
    }
    remove(borrowed_path(labs));
}

void marks_remove_student(const char *folder, const Student *student) {
    const char *stored = marks_student_path(folder, student, RESULT_FILE);
    json_t *result = json_load_file(stored, 0, NULL);
    remove(stored);
    remove(marks_student_path(folder, student, WRITTEN_FILE));
    remove_graded_files(result, marks_student_path(folder, student, "labs"));
    json_decref(result);
}

const char *marks_student_path(const char *folder, const Student *student, const char *name) {
    return path_join(folder, text_format("students/%s/%s", student->folder, name));
}

const char *marks_feedback_path(const char *folder, const Student *student) {
    return path_join(folder, text_format("feedback/%s.html", student->folder));
}

bool marks_write_json(const char *path, const json_t *document, Problem *problem) {
    AtomicFile atomic;
    if (!folder_make(path_parent(path), problem) || !atomic_file_open(&atomic, path, problem)) {
        return false;
    }
    if (json_dumpf(document, atomic.file, JSON_INDENT(1)) != 0) {
        atomic_file_discard(&atomic);
        return problem_set(problem, "cannot write %.900s: %s", path, strerror(errno));
    }
    return atomic_file_commit(&atomic, problem);
}
