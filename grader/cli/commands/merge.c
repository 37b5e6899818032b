/* netlab merge */
#include "base/integers.h"
#include "grader/class/batch_summary.h"
#include "grader/class/download/download.h"
#include "grader/class/marks_folder.h"
#include "grader/class/regrade.h"
#include "grader/class/summary.h"
#include "grader/cli/instructor.h"
#include "grader/os/folder_list.h"
#include "grader/os/text.h"
#include "grader/os/tree.h"
#include "grader/output/json.h"

#include <stdlib.h>
#include <string.h>

/* The finished shards in a folder: under each one's number, its summary, with "path" added. */
typedef struct {
    json_t *by_number;
    const json_t *first;
    size_t students;
} Shards;

static json_t *shard_at(const Shards *shards, json_int_t number) {
    return json_object_get(shards->by_number, text_format("%" JSON_INTEGER_FORMAT, number));
}

static bool add_shard(Shards *shards, const char *folder, Problem *problem) {
    json_t *summary = marks_read(folder, problem);
    const json_t *shard = json_object_get(summary, "shard");
    if (summary == NULL) {
        return false;
    }
    const json_t *first = shards->first != NULL ? shards->first : summary;
    const json_t *model = json_object_get(first, "shard");
    const char *fault = NULL;
    if (!json_is_object(shard)) {
        fault = "is a whole batch, and not a shard";
    } else if (integer_at(summary, "lab") != integer_at(first, "lab") ||
               integer_at(shard, "count") != integer_at(model, "count") ||
               strcmp(text_at(shard, "of_what"), text_at(model, "of_what")) != 0) {
        fault = "differs from the others in its lab, its hand-ins, its seeds, its course or the "
                "number of shards";
    } else if (shard_at(shards, integer_at(shard, "number")) != NULL) {
        fault = "is the same shard as another";
    }
    if (fault != NULL) {
        json_decref(summary);
        return problem_set(problem, "%.800s %s", folder, fault);
    }
    shards->first = first;
    shards->students += json_array_size(json_object_get(summary, "marks"));
    json_object_set_new(summary, "path", json_string_nocheck(folder));
    json_object_set_new(shards->by_number,
                        text_format("%" JSON_INTEGER_FORMAT, integer_at(shard, "number")), summary);
    return true;
}

static bool find_shards(Shards *shards, const char *folder, const char *out, Problem *problem) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    bool works = true;
    for (guint i = 0; works && names != NULL && i < names->len; i++) {
        const char *path = path_join(folder, names->pdata[i]);
        works = is_litter(names->pdata[i]) || !is_folder(path) || is_same_file(path, out) ||
                add_shard(shards, path, problem);
    }
    if (works && shards->first == NULL) {
        return problem_set(problem, "%.900s is not a folder with a folder for each shard", folder);
    }
    const json_int_t wanted = integer_at(json_object_get(shards->first, "shard"), "count");
    for (json_int_t number = 1; works && number <= wanted; number++) {
        works = shard_at(shards, number) != NULL ||
                problem_set(problem, "%.900s lacks shard %d/%d", folder, (int)number, (int)wanted);
    }
    return works;
}

static bool take_shard(Class *class, const json_t *summary, Problem *problem) {
    const char *from = text_at(summary, "path");
    const json_t *marks = json_object_get(summary, "marks");
    for (size_t i = 0; i < json_array_size(marks); i++) {
        Student *student = &class->students[class->count++];
        if (!student_from_json(student, json_array_get(marks, i))) {
            return problem_set(problem, "%.900s/" SUMMARY_FILE " is damaged", from);
        }
        const char *to = marks_student_path(class->folder, student, ".");
        const char *feedback = marks_feedback_path(from, student);
        marks_remove_student(class->folder, student);
        if (!tree_copy(marks_student_path(from, student, "."), to, problem) ||
            (is_file(feedback) &&
             !file_copy(feedback, marks_feedback_path(class->folder, student), problem))) {
            return false;
        }
    }
    return true;
}

/* Every shard has the same course file and roster. */
static bool take_shared_files(const Class *class, const json_t *summary, Problem *problem) {
    static const char *const names[] = {POLICY_FILE, ROSTER_FILE};
    bool works = true;
    for (size_t i = 0; works && i < COUNT_OF(names); i++) {
        const char *from = path_join(text_at(summary, "path"), names[i]);
        works = !is_file(from) || file_copy(from, path_join(class->folder, names[i]), problem);
    }
    return works;
}

static Outcome join(const Shards *shards, const Home *home, const Options *options,
                    Problem *problem) {
    Class class = {options->texts[OPTION_OUT_MARKS], (uint8_t)integer_at(shards->first, "lab"),
                   .unmatched = json_object_get(shards->first, "unmatched"),
                   .policy = json_object_get(shards->first, "policy")};
    if (!marks_begin(class.folder, class.lab, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    json_t *before = marks_read_earlier(class.folder, class.lab);
    EarlierResults earlier;
    bool works = earlier_results_read(&earlier, before, class.folder, problem) &&
                 take_shared_files(&class, shards->first, problem);
    class.students = calloc(shards->students + earlier.count + 1, sizeof(Student));
    works = works && (class.students != NULL || problem_set(problem, "out of memory"));
    for (json_int_t number = 1; works && shard_at(shards, number) != NULL; number++) {
        works = take_shard(&class, shard_at(shards, number), problem);
    }
    class.count = works ? regrade_keep_others(class.students, class.count, &earlier) : 0;
    json_t *summary = works ? summary_write(home, &class, problem) : NULL;
    earlier_results_free(&earlier);
    json_decref(before);
    free(class.students);
    return batch_summary_print(summary, class.folder, options_have(options, OPTION_JSON), problem);
}

static Outcome merge(const Home *home, const Options *options, Problem *problem) {
    Shards shards = {.by_number = json_object()};
    const Outcome outcome =
        instructor_needs(options, OPTIONS(OPTION_OUT_MARKS), "merge shards --out marks-4",
                         problem) &&
                find_shards(&shards, options->argument, options->texts[OPTION_OUT_MARKS], problem)
            ? join(&shards, home, options, problem)
            : OUTCOME_BAD_INPUT;
    json_decref(shards.by_number);
    return outcome;
}

const CliCommand command_merge = {
    .name = "merge",
    .argument = "SHARDS",
    .summary = "join the shards of a batch",
    .details = "SHARDS is a folder that holds the --out of each 'batch --shard'. The result is "
               "what one batch would have written.",
    .options = OPTIONS(OPTION_OUT_MARKS),
    .run = merge,
};
