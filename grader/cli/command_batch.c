/* netlab batch */
#include "grader/class/briefing.h"
#include "grader/class/desk.h"
#include "grader/class/marking.h"
#include "grader/class/marks_folder.h"
#include "grader/class/summary.h"
#include "grader/cli/staffroom.h"
#include "grader/compile/cells.h"
#include "grader/course/version.h"
#include "grader/os/pool.h"
#include "grader/os/tree.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Task N is the student at `first` + N * `stride` in the download. */
typedef struct {
    Marking marking;
    size_t first, stride, count;
    size_t done;
} Batch;

static size_t student_of(const Batch *batch, size_t task) {
    return batch->first + task * batch->stride;
}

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

static bool is_confined_enough(GuardSet guards, const Options *options, Problem *problem) {
    const GuardSet missing = NEEDED_GUARDS & ~guards;
    return missing == 0 || options_have(options, OPTION_ALLOW_UNCONFINED) ||
           problem_set(problem,
                       "this system lacks %.100s, so students' code could reach your files. Read "
                       "docs/confinement.md; --allow-unconfined goes on all the same",
                       guards_list(missing).text);
}

static bool are_apart(const char *hand_ins, const char *out, Problem *problem) {
    if (!is_file(hand_ins) && !is_folder(hand_ins)) {
        return problem_set(problem, "there is no file or folder '%.600s' to take hand-ins from",
                           hand_ins);
    }
    return (!tree_holds(hand_ins, out) && !tree_holds(path_join(out, "students").text, hand_ins)) ||
           problem_set(problem, "--out and the hand-ins must not be inside one another");
}

static bool mark_one(void *context, size_t task, Problem *problem) {
    const Batch *batch = context;
    return marking_mark(&batch->marking, student_of(batch, task), problem);
}

static bool finish_one(void *context, size_t task, const Problem *failure, Problem *problem) {
    Batch *batch = context;
    tree_remove(marking_desk(&batch->marking, student_of(batch, task)).text);
    terminal_progress("Done %zu of %zu", ++batch->done, batch->count);
    return failure == NULL ||
           marking_note_failure(&batch->marking, student_of(batch, task), failure, problem);
}

/* Shards of one class, marked in one way, have the same `of_what`. */
static json_t *json_of_shard(const Batch *batch) {
    const Marking *marking = &batch->marking;
    const Download *download = marking->download;
    Hash hash = hash_number(hash_text(download_fingerprint(download), course_version),
                            marking->policy->labs[marking->lab].borrowed);
    hash = hash_number(hash, marking_seed(marking, download->students));
    return json_pack("{sI sI so}", "number", (json_int_t)batch->first + 1, "count",
                     (json_int_t)batch->stride, "of_what", json_of_hash(hash));
}

static Outcome mark_all(Batch *batch, const Options *options, Problem *problem) {
    const Download *download = batch->marking.download;
    const char *out = options->texts[OPTION_OUT_MARKS];
    Class class = {out, batch->marking.lab, calloc(download->student_count, sizeof(Student)),
                   .unmatched = download->unmatched};
    if (class.students == NULL) {
        problem_set(problem, "out of memory");
        return OUTCOME_BROKE;
    }
    for (; student_of(batch, class.count) < download->student_count; class.count++) {
        class.students[class.count] = download->students[student_of(batch, class.count)];
    }
    batch->count = class.count;
    class.shard = options_have(options, OPTION_SHARD) ? json_of_shard(batch) : NULL;
    const bool is_marked = pool_run(&(Pool){batch, mark_one, finish_one}, class.count,
                                    staffroom_workers(options), problem);
    json_t *summary = is_marked ? summary_write(&batch->marking.home, &class, problem) : NULL;
    free(class.students);
    json_decref(class.shard);
    return briefing_give(summary, out, options_have(options, OPTION_JSON), problem);
}

static void print_heading(const Marking *marking, GuardSet guards) {
    Text text = {0};
    text_add(&text, "Lab %u, %s: course %s; %s; ", marking->lab, lab_get(marking->lab)->name,
             course_version, staffroom_describe(marking->policy).text);
    if (marking->has_own_seeds) {
        text_add(&text, "a seed for each student.");
    } else {
        text_add(&text, "seed %" PRIu64 " for all.", marking->seed);
    }
    terminal_paragraph(0, "", text.text);
    terminal_paragraph(0, "Confinement: ", guards_list(guards & NEEDED_GUARDS).text);
    fflush(stdout);
}

static Outcome take_and_mark(Batch *batch, const Options *options, GuardSet guards,
                             Problem *problem) {
    Marking *marking = &batch->marking;
    Download download;
    Outcome outcome;
    marking->download = &download;
    if (download_open(&download, options->argument, path_join(marking->desks.text, "download").text,
                      problem) &&
        marks_begin(options->texts[OPTION_OUT_MARKS], marking->lab, problem)) {
        download.folder = path_absolute(download.folder.text);
        marking->out = path_absolute(options->texts[OPTION_OUT_MARKS]);
        if (!options_have(options, OPTION_JSON)) {
            print_heading(marking, guards);
        }
        outcome = mark_all(batch, options, problem);
    } else {
        outcome = outcome_of_refusal(download.is_disk_full);
    }
    download_close(&download);
    marking->download = NULL;
    return outcome;
}

static Outcome run_batch(const Home *home, const Options *options, const Policy *policy,
                         Problem *problem) {
    Batch batch = {.marking = {.home = home_absolute(home),
                               .policy = policy,
                               .seed = (uint64_t)options->numbers[OPTION_SEED],
                               .has_own_seeds = policy->secret.text[0] != '\0' &&
                                                !options_have(options, OPTION_SEED),
                               .runs_experiments = options_have(options, OPTION_EXPERIMENTS)},
                   .stride = 1};
    Marking *marking = &batch.marking;
    const GuardSet guards = cells_running_guards(&marking->home);
    if (!staffroom_needs(options, OPTIONS(OPTION_LAB, OPTION_OUT_MARKS),
                         "batch submissions.zip --lab 4 --out marks-4", problem) ||
        !staffroom_lab(options, policy, &marking->lab, problem) ||
        !staffroom_can_lend(home, policy, marking->lab, problem) ||
        (options_have(options, OPTION_SHARD) &&
         !read_shard(&batch, options->texts[OPTION_SHARD], problem)) ||
        !are_apart(options->argument, options->texts[OPTION_OUT_MARKS], problem) ||
        !is_confined_enough(guards, options, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    const LockEnd claim =
        desks_claim(&marking->home, options->texts[OPTION_OUT_MARKS], &marking->desks, problem);
    if (claim != LOCK_TAKEN) {
        return outcome_of_refusal(claim == LOCK_UNWRITABLE);
    }
    const Outcome outcome = take_and_mark(&batch, options, guards, problem);
    tree_remove(marking->desks.text);
    return outcome;
}

const CliCommand command_batch = {
    .name = "batch",
    .argument = "HANDINS",
    .summary = "grade a whole class",
    .details =
        "HANDINS is the zip from Canvas or Moodle, or a folder with an entry for each student. Run "
        "it again to resume, or to regrade what has changed. docs/marking.md has more.",
    .options = OPTIONS(OPTION_LAB, OPTION_OUT_MARKS, OPTION_COURSE, OPTION_SEED, OPTION_JOBS,
                       OPTION_SHARD, OPTION_EXPERIMENTS, OPTION_ALLOW_UNCONFINED),
    .teach = run_batch,
};
