/* netlab mystery */
#include "grader/class/mystery.h"
#include "grader/class/download/download.h"
#include "grader/class/grading_dir.h"
#include "grader/class/marks_folder.h"
#include "grader/class/policy/secret.h"
#include "grader/class/policy/seeds.h"
#include "grader/cli/choices.h"
#include "grader/cli/instructor.h"
#include "grader/gradebook/class_list.h"
#include "grader/os/pool.h"
#include "grader/os/tree.h"
#include "grader/output/csv.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Home home; /* with absolute paths */
    const Policy *policy;
    uint8_t lab;
    Student *students;
    size_t count;
    const char *atomic, *grading_dirs;
    json_t *key; /* an array, with a row for each student */
    size_t done;
} Setting;

static const char *grading_dir_of(const Setting *setting, size_t task) {
    return path_join(setting->grading_dirs, text_format("%zu", task));
}

static bool write_note(const Setting *setting, uint64_t seed, const char *path, Problem *problem) {
    AtomicFile atomic;
    if (!atomic_file_open(&atomic, path, problem)) {
        return false;
    }
    fprintf(atomic.file, "Lab %u. Your seed is %" PRIu64 ".\n\n", setting->lab, seed);
    file_copy_to(home_path(&setting->home, "grader/assets/mystery.txt"), atomic.file);
    return atomic_file_commit(&atomic, problem);
}

/* It leaves its row of the key in its grading directory. */
static bool set_one(void *context, size_t task, Problem *problem) {
    const Setting *setting = context;
    const Student *student = &setting->students[task];
    const uint64_t seed =
        seed_of(setting->policy, setting->lab, student_key(student), SEED_OF_EXPERIMENTS);
    const char *folder = text_format("%s/students/%s", setting->atomic, student->folder);
    Home in_grading_dir;
    Mystery mystery;
    if (!grading_dir_enter(&setting->home, grading_dir_of(setting, task), &in_grading_dir,
                           problem) ||
        !mystery_make(&mystery, &in_grading_dir, setting->policy, setting->lab,
                      student_key(student), problem)) {
        return false;
    }
    json_t *row = student_to_json(student);
    json_object_update_new(
        row, json_pack("{sI ss ss ss so}", "seed", (json_int_t)seed, "name", mystery.mistake.name,
                       "check", mystery.mistake.check->name, "mistake",
                       mystery.mistake.summary.text, "seen", json_of_text(mystery.seen)));
    const bool works = file_copy(mystery.recording, path_join(folder, "mystery.replay"), problem) &&
                       write_note(setting, seed, path_join(folder, "README.txt"), problem) &&
                       marks_write_json("key.json", row, problem);
    json_decref(row);
    return works;
}

static bool finish_one(void *context, size_t task, const Problem *failure, Problem *problem) {
    Setting *setting = context;
    const char *grading_dir = grading_dir_of(setting, task);
    json_array_set_new(setting->key, task,
                       json_load_file(path_join(grading_dir, "key.json"), 0, NULL));
    tree_remove(grading_dir);
    terminal_progress("Done %zu of %zu", ++setting->done, setting->count);
    return failure == NULL || problem_set(problem, "%s", failure->text);
}

/* A student's seed must be the one that their hand-in will get. */
static bool student_in(const ClassList *list, size_t row, Student *student) {
    if (list->match_column == NO_COLUMN) {
        return class_list_student(list, row, student);
    }
    *student = (Student){.name = sheet_text(&list->sheet, row, list->match_column)};
    return list->is_student[row] && student->name.text[0] != '\0';
}

static bool list_students(Setting *setting, const ClassList *list, Problem *problem) {
    if (list->system == SYSTEM_NONE && list->match_column == NO_COLUMN &&
        sheet_width(&list->sheet) > 1) {
        return problem_set(problem,
                           "%.600s is not Canvas's or Moodle's, so give --match the column that "
                           "the hand-ins will be named by",
                           list->sheet.path);
    }
    setting->students = calloc(list->sheet.row_count, sizeof(Student));
    if (setting->students == NULL) {
        return problem_set(problem, "out of memory");
    }
    json_t *seen = json_object();
    bool works = true;
    for (size_t row = 0; works && row < list->sheet.row_count; row++) {
        Student *student = &setting->students[setting->count];
        if (student_in(list, row, student)) {
            const Name key = name_fold(student_key(student));
            works = json_object_get(seen, key.text) == NULL ||
                    problem_set(problem,
                                "%.600s, line %u: '%s' is there twice; give --match a column that "
                                "tells them apart",
                                list->sheet.path, list->sheet.rows[row].line, student_key(student));
            json_object_set_new(seen, key.text, json_true());
            json_array_append_new(setting->key, json_null());
            setting->count++;
        }
    }
    json_decref(seen);
    students_name_folders(setting->students, works ? setting->count : 0);
    return works &&
           ((setting->count > 0 && setting->count <= MAX_STUDENTS) ||
            problem_set(problem,
                        "%.900s must have a row of headings, and then from 1 to %d students",
                        list->sheet.path, MAX_STUDENTS));
}

static Outcome set_all(Setting *setting, const Options *options, Problem *problem) {
    static const char *const columns[] = {"student", "lms_id", "folder",  "seed",
                                          "name",    "check",  "mistake", "seen"};
    const char *out = options->texts[OPTION_OUT_FOLDER];
    const LockEnd claim = grading_dirs_lock(&setting->home, out, &setting->grading_dirs, problem);
    if (claim != LOCK_TAKEN) {
        return outcome_of_refusal(claim == LOCK_UNWRITABLE);
    }
    const char *final = path_absolute(out);
    setting->atomic = path_temporary(final);
    const bool works = pool_run(&(Pool){.context = setting, .work = set_one, .done = finish_one},
                                setting->count, choose_workers(options), problem) &&
                       csv_write_table(path_join(setting->atomic, "key.csv"), columns,
                                       COUNT_OF(columns), setting->key, problem) &&
                       (rename(setting->atomic, final) == 0 ||
                        problem_set(problem, "cannot write %.900s: %s", out, strerror(errno)));
    tree_remove(setting->atomic);
    tree_remove(setting->grading_dirs);
    terminal_progress_end();
    if (!works) {
        return OUTCOME_BROKE;
    }
    if (options_have(options, OPTION_JSON)) {
        return json_print(json_pack("{si si sO}", "format", JSON_FORMAT, "lab", setting->lab, "key",
                                    setting->key),
                          OUTCOME_SUCCESS, problem);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(
        text,
        "Wrote %zu mysteries, with %s. Send each student their own folder from %s, and keep "
        "key.csv.",
        setting->count, instructor_describe(setting->policy), path_join(out, "students"));
    text_make_safe(text->str);
    terminal_paragraph(0, "", text->str);
    return OUTCOME_SUCCESS;
}

static bool can_start(Setting *setting, const Options *options, Problem *problem) {
    const char *out = options->texts[OPTION_OUT_FOLDER];
    if (!instructor_needs(options, OPTIONS(OPTION_LAB, OPTION_OUT_FOLDER),
                          "mystery export.csv --lab 4 --out mysteries-4", problem) ||
        !instructor_lab(options, setting->policy, &setting->lab, problem)) {
        return false;
    }
    g_autoptr(GPtrArray) patches = mistakes_list(&setting->home, setting->lab);
    return (patches->len > 0 ||
            problem_set(problem, "this copy has no wrong solutions to make mysteries from")) &&
           ((is_folder(out) ? tree_is_bare(out) : tree_is_empty(out)) ||
            problem_set(
                problem,
                "%.900s is there already; name a new folder, or one without even hidden files",
                out));
}

static Outcome mystery(const Home *home, const Options *options, Policy *policy, Problem *problem) {
    Setting setting = {home_absolute(home), policy, .key = json_array()};
    ClassList list = {0};
    const char *match = options->texts[OPTION_MATCH];
    const bool is_ready =
        can_start(&setting, options, problem) &&
        class_list_open(&list, options->argument, match, problem) &&
        (match == NULL || sheet_column(&list.sheet, match, &(size_t){0}, problem)) &&
        list_students(&setting, &list, problem) && secret_load_or_create(home, policy, problem);
    const Outcome outcome = is_ready ? set_all(&setting, options, problem) : OUTCOME_BAD_INPUT;
    class_list_close(&list);
    free(setting.students);
    json_decref(setting.key);
    return outcome;
}

const CliCommand command_mystery = {
    .name = "mystery",
    .argument = "CSV",
    .summary = "give each student a recording of their own to diagnose",
    .details = "CSV lists the class: Canvas's export, Moodle's worksheet, or any sheet with "
               "headings. Each recording is of a wrong solution, and staff get the key. "
               "docs/instructors.md has more.",
    .options = OPTIONS(OPTION_LAB, OPTION_OUT_FOLDER, OPTION_COURSE, OPTION_MATCH, OPTION_JOBS),
    .teach = mystery,
};
