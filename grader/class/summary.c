#include "grader/class/summary.h"

#include "grader/class/class_page.h"
#include "grader/class/marks_folder.h"
#include "grader/class/resubmission.h"
#include "grader/class/tables.h"
#include "grader/course/sources.h"
#include "grader/course/starters.h"
#include "grader/os/text.h"
#include "grader/output/json.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static int by_name(const void *first, const void *second) {
    const Student *a = first;
    const Student *b = second;
    const int order = strcmp(name_fold(a->name.text).text, name_fold(b->name.text).text);
    return order != 0 ? order : strcmp(a->folder, b->folder);
}

/* Each mark is a student's result without the grading's details. */
static bool read_marks(const Class *class, json_t *marks, Problem *problem) {
    for (const Student *student = class->students; student < class->students + class->count;
         student++) {
        const char *path = marks_student_path(class->folder, student, RESULT_FILE);
        json_error_t error;
        json_t *mark = json_load_file(path, 0, &error);
        if (mark == NULL) {
            return problem_set(problem, "cannot read %.700s: %s", path, error.text);
        }
        const json_t *grade = json_object_get(mark, "grade");
        json_object_set_new(mark, "provisional",
                            json_boolean(json_is_true(json_object_get(grade, "provisional"))));
        json_object_set(
            mark, "confinement",
            json_object_get(json_array_get(json_object_get(grade, "labs"), 0), "confinement"));
        json_object_del(mark, "grade");
        json_object_del(mark, "graded_files");
        json_array_append_new(marks, mark);
    }
    return true;
}

/* Lists, under each file's name and fingerprint, the folders of those who handed it in. Untouched
 * starters are no sign of anything. */
static json_t *group_by_normalised_hash(const json_t *marks) {
    json_t *groups = json_object();
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const json_t *mark = json_array_get(marks, i);
        const char *module = NULL;
        json_t *normalised_hash = NULL;
        json_object_foreach(json_object_get(mark, "likeness"), module, normalised_hash) {
            const char *key = text_format("%s.c %s", module, json_string_value(normalised_hash));
            if (json_object_get(groups, key) == NULL) {
                json_object_set_new(groups, key, json_array());
            }
            json_array_append(json_object_get(groups, key), json_object_get(mark, "folder"));
        }
    }
    return groups;
}

static json_t *find_copies(const json_t *marks) {
    json_t *groups = group_by_normalised_hash(marks);
    json_t *copies = json_array();
    const char *key = NULL;
    json_t *folders = NULL;
    json_object_foreach(groups, key, folders) {
        const char *normalised_hash = strchr(key, ' ') + 1;
        const bool is_courses = strcmp(normalised_hash, "reference") == 0 ||
                                strcmp(normalised_hash, "alternative") == 0;
        if (is_courses ||
            (json_array_size(folders) > 1 && strcmp(normalised_hash, "starter") != 0)) {
            json_array_append_new(copies, json_pack("{ss# ss sO}", "file", key,
                                                    (int)(normalised_hash - 1 - key), "equals",
                                                    is_courses ? normalised_hash : "each other",
                                                    "students", folders));
        }
    }
    json_decref(groups);
    return copies;
}

static const char *mark_text(const json_t *mark) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (json_is_integer(json_object_get(mark, "score"))) {
        g_string_append_printf(text, "%d", (int)integer_at(mark, "score"));
    } else {
        g_string_append(text, mark != NULL ? text_at(mark, "status") : "absent");
    }
    return text_keep(text->str);
}

static const char *reasons(const json_t *was, const json_t *now) {
    static const char *const causes[][2] = {{"files", "its files, or what it borrows"},
                                            {"seed", "the seed"},
                                            {"scoring", "the course file"},
                                            {"version", "the course"}};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; was != NULL && now != NULL && i < sizeof causes / sizeof causes[0]; i++) {
        if (!json_equal(json_object_get(was, causes[i][0]), json_object_get(now, causes[i][0]))) {
            g_string_append_printf(text, "%s%s", text->len > 0 ? "; " : "", causes[i][1]);
        }
    }
    g_string_append(text, was == NULL || now == NULL ? "who is in the folder" : "");
    return text_keep(text->str);
}

static void note_change(json_t *summary, const json_t *was, const json_t *now) {
    const json_t *who = now != NULL ? now : was;
    if (strcmp(mark_text(was), mark_text(now)) != 0) {
        json_array_append_new(json_object_get(summary, "changes"),
                              json_pack("{sI ss ss ss ss ss}", "run", integer_at(summary, "run"),
                                        "student", text_at(who, "student"), "lms_id",
                                        text_at(who, "lms_id"), "was", mark_text(was), "now",
                                        mark_text(now), "what_changed", reasons(was, now)));
    }
}

/* The changes of earlier runs are kept. */
static void add_changes(json_t *summary, const json_t *before) {
    const json_t *old_marks = json_object_get(before, "marks");
    const json_t *marks = json_object_get(summary, "marks");
    json_t *unseen = json_object();
    json_array_extend(json_object_get(summary, "changes"), json_object_get(before, "changes"));
    for (size_t i = 0; i < json_array_size(old_marks); i++) {
        json_object_set(unseen, text_at(json_array_get(old_marks, i), "folder"),
                        json_array_get(old_marks, i));
    }
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const char *folder = text_at(json_array_get(marks, i), "folder");
        note_change(summary, json_object_get(unseen, folder), json_array_get(marks, i));
        json_object_del(unseen, folder);
    }
    const char *folder = NULL;
    json_t *mark = NULL;
    json_object_foreach(unseen, folder, mark) {
        note_change(summary, mark, NULL);
    }
    json_decref(unseen);
}

/* An object that says, under the folder of each new upload, whether its answers are new too. */
static json_t *find_resubmitted(const json_t *summary, const json_t *before) {
    const json_t *old_marks = json_object_get(before, "marks");
    const json_t *marks = json_object_get(summary, "marks");
    json_t *by_folder = json_object();
    json_t *found = json_object();
    for (size_t i = 0; i < json_array_size(old_marks); i++) {
        json_t *mark = json_array_get(old_marks, i);
        json_object_set(by_folder, text_at(mark, "folder"), mark);
    }
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const json_t *mark = json_array_get(marks, i);
        const json_t *earlier = json_object_get(by_folder, text_at(mark, "folder"));
        if (resubmission_has_new_files(earlier, mark)) {
            json_object_set_new(found, text_at(mark, "folder"),
                                json_boolean(strcmp(text_at(earlier, "answers_hash"),
                                                    text_at(mark, "answers_hash")) != 0));
        }
    }
    json_decref(by_folder);
    return found;
}

/* Removes only the copies that the last run made, since staff may keep a tool's report there. */
static void remove_copies(const json_t *marks, const char *top, const char *module) {
    for (size_t i = 0; i < json_array_size(marks); i++) {
        Student student;
        if (student_from_json(&student, json_array_get(marks, i))) {
            const char *folder = text_format("%s/submissions/%s", top, student.folder);
            remove(text_format("%s/%s.c", folder, module));
            remove(folder); /* which fails unless it is empty */
        }
    }
}

/* As MOSS's -d and -b, and JPlag's -bc, want them. */
static bool lay_out_for_comparing(const Home *home, const Class *class, const json_t *before,
                                  Problem *problem) {
    const char *top = path_join(class->folder, "similarity");
    bool works = true;
    for (ModuleId id = 0; works && id < MODULE_COUNT; id++) {
        const char *name = module_get(id)->name;
        if (module_get(id)->lab != class->lab) {
            continue;
        }
        remove_copies(json_object_get(before, "marks"), top, name);
        works = file_copy(starter_path(home, id), text_format("%s/base/%s.c", top, name), problem);
        for (const Student *student = class->students;
             works && student < class->students + class->count; student++) {
            const char *file =
                sources_module_file(marks_student_path(class->folder, student, "labs"), "", id);
            works =
                !is_file(file) ||
                file_copy(file, text_format("%s/submissions/%s/%s.c", top, student->folder, name),
                          problem);
        }
    }
    return works;
}

json_t *summary_write(const Home *home, const Class *class, Problem *problem) {
    const char *path = path_join(class->folder, SUMMARY_FILE);
    json_t *before = json_load_file(path, 0, NULL);
    json_t *summary = json_pack(
        "{si si sI sO? sO? sO so s[] s[]}", "format", MARKS_FORMAT, "lab", class->lab, "run",
        integer_at(before, "run") + 1, "shard", class->shard, "policy", class->policy, "unmatched",
        class->unmatched, "kept", class->kept != NULL ? json_incref(class->kept) : json_array(),
        "changes", "marks");
    qsort(class->students, class->count, sizeof(Student), by_name);
    bool works = read_marks(class, json_object_get(summary, "marks"), problem);
    json_object_set_new(summary, "copies", find_copies(json_object_get(summary, "marks")));
    if (before != NULL) {
        add_changes(summary, before);
    }
    json_object_set_new(summary, "resubmitted",
                        class->is_for_one ? json_object() : find_resubmitted(summary, before));
    works = works && tables_write(home, summary, class->folder, problem) &&
            class_page_write(home, summary, class->folder, problem) &&
            lay_out_for_comparing(home, class, before, problem) &&
            marks_write_json(path, summary, problem);
    json_decref(before);
    if (!works) {
        json_decref(summary);
        return NULL;
    }
    marks_finish(class->folder);
    return summary;
}
