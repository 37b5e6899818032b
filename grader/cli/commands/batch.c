/* netlab batch */
#include "grader/class/batch_summary.h"
#include "grader/class/grading_dir.h"
#include "grader/class/marking.h"
#include "grader/class/marks_folder.h"
#include "grader/class/policy/policy_text.h"
#include "grader/class/policy/secret.h"
#include "grader/class/regrade.h"
#include "grader/class/stored_policy.h"
#include "grader/class/summary.h"
#include "grader/cli/choices.h"
#include "grader/cli/instructor.h"
#include "grader/compile/sandbox_rules.h"
#include "grader/compile/toolchain.h"
#include "grader/course/sources.h"
#include "grader/course/version.h"
#include "grader/gradebook/class_list.h"
#include "grader/os/pool.h"
#include "grader/os/tree.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Marking marking;
    EarlierResults earlier;
    size_t first, stride; /* it takes the students of the download at `first` + N * `stride` */
    MarkingTask *tasks;
    size_t count, done;
} Batch;

static bool read_shard(Batch *batch, const char *text, Problem *problem) {
    char *slash = NULL;
    char *end = NULL;
    const unsigned long number = strtoul(text, &slash, 10);
    const unsigned long count = *slash == '/' ? strtoul(slash + 1, &end, 10) : 0;
    batch->first = number - 1;
    batch->stride = count;
    return (number >= 1 && number <= count && count <= MAX_STUDENTS && *end == '\0') ||
           problem_set(problem, "--shard takes I/N, with I from 1 to N, not '%.60s'", text);
}

static bool is_confined_enough(SandboxLayers layers, const Options *options, Problem *problem) {
    const SandboxLayers missing = NEEDED_LAYERS & ~layers;
    return missing == 0 || options_have(options, OPTION_ALLOW_UNCONFINED) ||
           problem_set(problem,
                       "this system lacks %.100s, so students' code could reach your files. Read "
                       "docs/confinement.md; --allow-unconfined goes on all the same",
                       sandbox_layers_list(missing));
}

static bool are_apart(const char *hand_ins, const char *out, Problem *problem) {
    if (!is_file(hand_ins) && !is_folder(hand_ins)) {
        return problem_set(problem, "there is no file or folder '%.600s' to take hand-ins from",
                           hand_ins);
    }
    return (!tree_holds(hand_ins, out) && !tree_holds(path_join(out, "students"), hand_ins)) ||
           problem_set(problem, "--out and the hand-ins must not be inside one another");
}

static bool mark_one(void *context, size_t task, Problem *problem) {
    const Batch *batch = context;
    return marking_mark(&batch->marking, &batch->tasks[task], problem);
}

static bool finish_one(void *context, size_t task, const Problem *failure, Problem *problem) {
    Batch *batch = context;
    tree_remove(marking_grading_dir(&batch->marking, batch->tasks[task].student));
    terminal_progress("Done %zu of %zu", ++batch->done, batch->count);
    return failure == NULL ||
           marking_note_failure(&batch->marking, &batch->tasks[task], failure, problem);
}

/* Shards of one class, marked in one way, have the same `of_what`. */
static json_t *json_of_shard(const Batch *batch) {
    const Marking *marking = &batch->marking;
    const Download *download = marking->download;
    Hash hash = hash_number(
        hash_text(download_fingerprint(download, 0, download->student_count), course_version),
        policy_marking_hash(marking->policy, marking->lab));
    hash = hash_number(hash, marking_seed(marking, download->students));
    return json_pack("{sI sI so}", "number", (json_int_t)batch->first + 1, "count",
                     (json_int_t)batch->stride, "of_what", json_of_hash(hash));
}

/* Lists everyone who will have a result. Those who are not in the download are marked again only
 * if the course file would now give them another score. */
static void plan_tasks(Batch *batch, Class *class) {
    const Marking *marking = &batch->marking;
    const Download *download = marking->download;
    for (size_t i = batch->first; i < download->student_count; i += batch->stride) {
        const Student *student = &download->students[i];
        const json_t *earlier = earlier_results_find(&batch->earlier, student);
        class->students[class->count++] = *student;
        batch->tasks[batch->count++] = (MarkingTask){student, i, earlier};
        if (earlier == NULL && marking->is_for_one) {
            notes_add(class->kept, "There was no hand-in from '%s', so this one is added as new.",
                      student->name.text);
        }
    }
    const size_t in_download = class->count;
    if (class->shard == NULL) {
        class->count = regrade_keep_others(class->students, class->count, &batch->earlier);
    }
    json_t *scoring = json_of_hash(policy_scoring_hash(marking->policy, marking->lab));
    for (size_t i = in_download; i < class->count; i++) {
        const json_t *earlier = earlier_results_find(&batch->earlier, &class->students[i]);
        if (json_is_integer(json_object_get(earlier, "score")) &&
            text_at(earlier, "scoring")[0] != '\0' &&
            !json_equal(json_object_get(earlier, "scoring"), scoring)) {
            batch->tasks[batch->count++] =
                (MarkingTask){&class->students[i], NOT_IN_DOWNLOAD, earlier};
        }
    }
    json_decref(scoring);
    if (class->count > in_download) {
        notes_add(class->kept,
                  "Earlier results that were kept, of hand-ins that this run did not "
                  "take: %zu.",
                  class->count - in_download);
    }
    batch->marking.is_regrade = batch->marking.is_for_one || class->count > in_download;
    if (batch->marking.is_regrade) {
        regrade_keep_unmatched(class->unmatched, &batch->earlier);
    }
}

static Outcome mark_all(Batch *batch, const Options *options, Problem *problem) {
    const Download *download = batch->marking.download;
    const char *out = options->texts[OPTION_OUT_MARKS];
    const char *roster = options->texts[OPTION_ROSTER];
    Class class = {out,
                   batch->marking.lab,
                   calloc(download->student_count + batch->earlier.count, sizeof(Student)),
                   .unmatched = download->unmatched,
                   .policy = stored_policy_describe(batch->marking.policy),
                   .kept = json_array(),
                   .is_for_one = batch->marking.is_for_one,
                   .shard = options_have(options, OPTION_SHARD) ? json_of_shard(batch) : NULL};
    batch->tasks = calloc(download->student_count + batch->earlier.count, sizeof(MarkingTask));
    json_t *summary = NULL;
    if (class.students == NULL || batch->tasks == NULL) {
        problem_set(problem, "out of memory");
    } else {
        plan_tasks(batch, &class);
        const bool is_marked =
            stored_policy_write(batch->marking.policy, out, problem) &&
            (roster == NULL || file_copy(roster, path_join(out, ROSTER_FILE), problem)) &&
            pool_run(&(Pool){.context = batch, .work = mark_one, .done = finish_one}, batch->count,
                     choose_workers(options), problem);
        summary = is_marked ? summary_write(&batch->marking.home, &class, problem) : NULL;
    }
    free(batch->tasks);
    free(class.students);
    json_decref(class.policy);
    json_decref(class.kept);
    json_decref(class.shard);
    return batch_summary_print(summary, out, options_have(options, OPTION_JSON), problem);
}

static void print_heading(const Marking *marking, SandboxLayers layers) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "Lab %u, %s: course %s; %s; ", marking->lab,
                           lab_get(marking->lab)->name, course_version,
                           instructor_describe(marking->policy));
    if (marking->has_own_seeds) {
        g_string_append(text, "a seed for each student.");
    } else {
        g_string_append_printf(text, "seed %" PRIu64 " for all.", marking->seed);
    }
    const ModuleSet borrowed =
        marking->policy->labs[marking->lab].borrowed & lab_get(marking->lab)->uses;
    if (borrowed != 0) {
        g_string_append_printf(text, " The reference stands in for everyone's earlier labs (%s).",
                               modules_list(borrowed));
    }
    terminal_paragraph(0, "", text->str);
    terminal_paragraph(0, "Confinement: ", sandbox_layers_list(layers & NEEDED_LAYERS));
    fflush(stdout);
}

static Outcome take_and_mark(Batch *batch, const Options *options, SandboxLayers layers,
                             Problem *problem) {
    Marking *marking = &batch->marking;
    Download download;
    Outcome outcome;
    marking->download = &download;
    size_t only = 0;
    if (regrade_open(&download, &batch->earlier, options->argument, options->texts[OPTION_REGRADE],
                     path_join(marking->grading_dirs, "download"), &only, problem) &&
        regrade_name_folders(&download, &batch->earlier, problem) &&
        marks_begin(options->texts[OPTION_OUT_MARKS], marking->lab, problem)) {
        if (batch->marking.is_for_one) {
            batch->first = only;
            batch->stride = download.student_count;
        }
        download.folder = path_absolute(download.folder);
        marking->out = path_absolute(options->texts[OPTION_OUT_MARKS]);
        if (!options_have(options, OPTION_JSON)) {
            print_heading(marking, layers);
        }
        outcome = mark_all(batch, options, problem);
    } else {
        outcome = outcome_of_refusal(download.is_disk_full);
    }
    download_close(&download);
    marking->download = NULL;
    return outcome;
}

static bool has_readable_roster(const Options *options, Problem *problem) {
    ClassList roster = {0};
    const bool is_readable = !options_have(options, OPTION_ROSTER) ||
                             class_list_open(&roster, options->texts[OPTION_ROSTER], NULL, problem);
    class_list_close(&roster);
    return is_readable;
}

static bool has_sound_flags(Batch *batch, const Options *options, Problem *problem) {
    if (options_have(options, OPTION_SHARD) && batch->marking.is_for_one) {
        return problem_set(problem, "--student regrades one hand-in, so it takes no --shard");
    }
    return (!options_have(options, OPTION_SHARD) ||
            read_shard(batch, options->texts[OPTION_SHARD], problem)) &&
           are_apart(options->argument, options->texts[OPTION_OUT_MARKS], problem) &&
           has_readable_roster(options, problem);
}

static Outcome run_with_policy(const Home *home, const Options *options, const Policy *policy,
                               const json_t *before, Problem *problem) {
    const char *out = options->texts[OPTION_OUT_MARKS];
    Batch batch = {.marking = {.home = home_absolute(home),
                               .policy = policy,
                               .seed = (uint64_t)options->numbers[OPTION_SEED],
                               .has_own_seeds = !options_have(options, OPTION_SEED),
                               .is_for_one = options_have(options, OPTION_REGRADE),
                               .runs_experiments = options_have(options, OPTION_EXPERIMENTS)},
                   .stride = 1};
    Marking *marking = &batch.marking;
    const SandboxLayers layers = sandbox_layers_for_running(&marking->home);
    if (!instructor_lab(options, policy, &marking->lab, problem) ||
        !instructor_can_borrow(home, policy, marking->lab, problem) ||
        !has_sound_flags(&batch, options, problem) || !toolchain_check(problem) ||
        !is_confined_enough(layers, options, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    const LockEnd claim = grading_dirs_lock(&marking->home, out, &marking->grading_dirs, problem);
    if (claim != LOCK_TAKEN) {
        return outcome_of_refusal(claim == LOCK_UNWRITABLE);
    }
    const Outcome outcome = earlier_results_read(&batch.earlier, before, out, problem)
                                ? take_and_mark(&batch, options, layers, problem)
                                : OUTCOME_BROKE;
    earlier_results_free(&batch.earlier);
    tree_remove(marking->grading_dirs);
    return outcome;
}

/* Another secret would change every seed, so only --course may bring one in. */
static Outcome run_batch(const Home *home, const Options *options, Policy *here, Problem *problem) {
    if (!instructor_needs(options, OPTIONS(OPTION_LAB, OPTION_OUT_MARKS),
                          "batch submissions.zip --lab 4 --out marks-4", problem)) {
        return OUTCOME_BAD_INPUT;
    }
    const char *out = options->texts[OPTION_OUT_MARKS];
    const bool is_named = options_have(options, OPTION_COURSE);
    const bool brings_secret = is_named && !here->has_kept_secret && here->secret.text[0] != '\0';
    json_t *before = marks_read_earlier(out, (uint8_t)options->numbers[OPTION_LAB]);
    Policy *policy = NULL;
    Outcome outcome = OUTCOME_BAD_INPUT;
    if (!brings_secret && !stored_policy_has_secret(before, here)) {
        problem_set(
            problem,
            "%.600s was marked with another secret, so its seeds would change; give --course "
            "the course file that it was marked with, or copy that copy's .netlab-secret here",
            out);
    } else if (!secret_load_or_create(home, here, problem)) {
        outcome = OUTCOME_BROKE;
    } else {
        policy = stored_policy_choose(here, is_named, before, out, problem);
    }
    if (policy != NULL) {
        outcome = run_with_policy(home, options, policy, before, problem);
    }
    free(policy);
    json_decref(before);
    return outcome;
}

const CliCommand command_batch = {
    .name = "batch",
    .argument = "HANDINS",
    .summary = "grade a whole class",
    .details = "HANDINS is the zip from Canvas, Moodle or Blackboard, or a folder with an entry "
               "for each student. Run "
               "it again to resume, or to regrade what has changed; students who are not in "
               "HANDINS keep their results. docs/marking.md has more.",
    .options = OPTIONS(OPTION_LAB, OPTION_OUT_MARKS, OPTION_COURSE, OPTION_ROSTER, OPTION_REGRADE,
                       OPTION_SEED, OPTION_JOBS, OPTION_SHARD, OPTION_EXPERIMENTS,
                       OPTION_ALLOW_UNCONFINED),
    .teach = run_batch,
};
