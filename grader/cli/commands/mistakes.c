/* netlab mistakes */
#include "grader/cli/choices.h"
#include "grader/cli/command.h"
#include "grader/grading/grade.h"
#include "grader/grading/mistake.h"
#include "grader/os/pool.h"
#include "grader/output/json.h"
#include "grader/output/report.h"
#include "grader/output/terminal.h"

#include <stdlib.h>

/* What grading made of one wrong solution. A worker process fills it in. */
typedef struct {
    uint32_t seeds_caught;
    bool has_expected_words; /* on the first seed, as are the rest */
    bool has_moment;
    const char *message;
    uint32_t score;    /* with --full */
    uint8_t part_read; /* with --full: that the first failure sends the student to */
} Verdict;

typedef struct {
    Mistake mistake;
    Verdict verdict;
    bool is_done;
} Trial;

typedef struct {
    const Home *home;
    const Options *options;
    CodeChoice reference;
    LabResult result;
    GArray *trials;
    uint32_t reported, caught, with_a_part, sent_to_the_part;
    json_t *rows; /* NULL for text */
} MistakeRun;

static Trial *trial_at(const MistakeRun *run, size_t index) {
    return &g_array_index(run->trials, Trial, index);
}

static uint32_t seeds_of(const MistakeRun *run) {
    return (uint32_t)run->options->numbers[OPTION_SEEDS];
}

static bool is_full(const MistakeRun *run) {
    return options_have(run->options, OPTION_FULL);
}

/* It may be missed on one seed in a hundred. */
static bool is_caught(const MistakeRun *run, const Verdict *verdict) {
    return verdict->has_expected_words && 100 * verdict->seeds_caught >= 99 * seeds_of(run);
}

static bool grade_named_check(MistakeRun *run, GradePlan plan, Trial *trial, Problem *problem) {
    const Mistake *mistake = &trial->mistake;
    const CheckResult *verdict = &run->result.checks[0];
    plan.only = mistake->check;
    plan.marks_only = true;
    for (uint32_t nth = 0; nth < seeds_of(run); nth++, plan.seed++) {
        plan.tries_shared_process = false; /* since the check is expected to fail */
        if (!grade_lab(&plan, mistake->lab, &run->result, problem)) {
            return false;
        }
        trial->verdict.seeds_caught +=
            verdict->status == CHECK_FAILED && !result_is_build_failure(verdict);
        if (nth == 0) {
            trial->verdict.has_expected_words = mistake_is_caught(mistake, &run->result);
            trial->verdict.has_moment = verdict->fault.has_moment;
            trial->verdict.message = result_message(verdict);
        }
    }
    return true;
}

static bool try_mistake(void *context, size_t index, Problem *problem) {
    MistakeRun *run = context;
    Trial *trial = trial_at(run, index);
    const uint8_t lab = trial->mistake.lab;
    GradePlan plan = choose_plan(run->home, run->options, &run->reference, lab);
    plan.seeds = 1;
    plan.workers = 1;
    plan.progress = NULL;
    plan.marks_only = true;
    plan.verifies_findings = true;
    if (!mistake_apply(&trial->mistake, run->home, &plan.sources, problem) ||
        !grade_named_check(run, plan, trial, problem) ||
        (is_full(run) && !grade_lab(&plan, lab, &run->result, problem))) {
        return false;
    }
    const CheckResult *first = result_first_failure(&run->result);
    trial->verdict.score = run->result.score;
    trial->verdict.part_read = first != NULL ? first->part : 0;
    return true;
}

static void list_texts(void *verdict, GPtrArray *fields) {
    g_ptr_array_add(fields, &((Verdict *)verdict)->message);
}

static PoolOutput verdict_output(void *context, size_t index) {
    return (PoolOutput){&trial_at(context, index)->verdict, sizeof(Verdict), list_texts};
}

static json_t *json_of_trial(const MistakeRun *run, const Trial *trial) {
    const Mistake *mistake = &trial->mistake;
    const Verdict *verdict = &trial->verdict;
    return json_pack("{si ss sb si ss ss so sb so so so}", "lab", mistake->lab, "name",
                     mistake->name, "caught", is_caught(run, verdict), "seeds_caught",
                     (int)verdict->seeds_caught, "check", mistake->check->id, "mistake",
                     mistake->summary.text, "message", json_of_text(verdict->message), "has_moment",
                     verdict->has_moment, "score",
                     is_full(run) ? json_integer(verdict->score) : json_null(), "part",
                     mistake->part != 0 ? json_integer(mistake->part) : json_null(), "part_read",
                     is_full(run) ? json_integer(verdict->part_read) : json_null());
}

static void print_trial(const MistakeRun *run, const Trial *trial) {
    enum { INDENT = 8 };
    const Mistake *mistake = &trial->mistake;
    const Verdict *verdict = &trial->verdict;
    const bool caught = is_caught(run, verdict);
    if (run->reported == 0 || trial[-1].mistake.lab != mistake->lab) {
        terminal_print(STYLE_STRONG, "%sLab %u, %s", run->reported > 0 ? "\n" : "", mistake->lab,
                       lab_get(mistake->lab)->name);
        printf(": code from %s\n", path_parent(mistake->patch));
    }
    terminal_print(caught ? STYLE_GOOD : STYLE_BAD, "%s", caught ? "caught" : "MISSED");
    printf("  %-30s by %s %s", mistake->name, mistake->check->id, mistake->check->name);
    if (seeds_of(run) > 1) {
        printf(" on %" PRIu32 " seeds", verdict->seeds_caught);
    }
    if (is_full(run)) {
        printf("; scores %" PRIu32, verdict->score);
    }
    printf("\n");
    terminal_paragraph(INDENT, "", mistake->summary.text);
    if (is_full(run) && mistake->part != 0 && verdict->part_read != mistake->part) {
        printf("%*sThe bug is in part %u, and the student is sent to part %u.\n", INDENT, "",
               mistake->part, verdict->part_read);
    }
    if (!verdict->has_expected_words) {
        terminal_paragraph(INDENT, "Expected: ", mistake->expected.text);
        terminal_paragraph(INDENT,
                           "Got:      ", verdict->message[0] == '\0' ? "a pass" : verdict->message);
    }
    fflush(stdout);
}

static bool report_in_order(void *context, size_t index, const Problem *failure, Problem *problem) {
    MistakeRun *run = context;
    if (failure != NULL) {
        return problem_set(problem, "%.100s: %.900s", trial_at(run, index)->mistake.name,
                           failure->text);
    }
    trial_at(run, index)->is_done = true;
    for (; run->reported < run->trials->len && trial_at(run, run->reported)->is_done;
         run->reported++) {
        const Trial *trial = trial_at(run, run->reported);
        run->caught += is_caught(run, &trial->verdict);
        run->with_a_part += trial->mistake.part != 0;
        run->sent_to_the_part +=
            trial->mistake.part != 0 && trial->verdict.part_read == trial->mistake.part;
        if (run->rows != NULL) {
            json_array_append_new(run->rows, json_of_trial(run, trial));
        } else {
            print_trial(run, trial);
        }
    }
    return true;
}

static bool list_lab(MistakeRun *run, uint8_t lab, Problem *problem) {
    g_autoptr(GPtrArray) patches = mistakes_list(run->home, lab);
    for (guint i = 0; i < patches->len; i++) {
        Trial trial = {.verdict.message = ""};
        if (!mistake_read(&trial.mistake, patches->pdata[i], lab, problem)) {
            return false;
        }
        g_array_append_val(run->trials, trial);
    }
    return patches->len > 0 ||
           problem_set(problem, "this copy has no patches in solutions/%s/mistakes",
                       lab_get(lab)->folder);
}

/* The argument may be labs, or the name of one wrong solution. */
static bool list_trials(MistakeRun *run, Problem *problem) {
    const char *argument = run->options->argument;
    Trial trial = {.verdict.message = ""};
    if (argument != NULL && labs_named(argument) == 0 &&
        mistake_find(&trial.mistake, run->home, argument, &(Problem){""})) {
        g_array_append_val(run->trials, trial);
        return true;
    }
    LabSet labs = ALL_LABS;
    bool is_listed = argument == NULL || choose_labs(argument, &labs, problem);
    for (uint8_t lab = 0; is_listed && lab < LAB_COUNT; lab++) {
        is_listed = !labs_have(labs, lab) || list_lab(run, lab, problem);
    }
    return is_listed;
}

/* So that a patch which no longer applies is bad input, and is found at once. */
static bool all_apply(const MistakeRun *run, Problem *problem) {
    for (guint i = 0; i < run->trials->len; i++) {
        Sources sources = run->reference.own;
        if (!mistake_apply(&trial_at(run, i)->mistake, run->home, &sources, problem)) {
            return false;
        }
    }
    return true;
}

static Outcome try_each(MistakeRun *run, Problem *problem) {
    const Options *options = run->options;
    if (!choose_code(run->home, options, home_path(run->home, "solutions"), &run->reference,
                     problem) ||
        !list_trials(run, problem) || !all_apply(run, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    const Pool pool = {run, try_mistake, report_in_order, .output = verdict_output};
    if (!pool_run_or_call(&pool, run->trials->len, choose_workers(options), problem)) {
        return OUTCOME_BROKE;
    }
    const Outcome outcome = run->caught == run->trials->len ? OUTCOME_SUCCESS : OUTCOME_FAILED;
    if (run->rows != NULL) {
        return json_print(json_pack("{si sI sO}", "format", JSON_FORMAT, "seed",
                                    (json_int_t)options->numbers[OPTION_SEED], "mistakes",
                                    run->rows),
                          outcome, problem);
    }
    printf("\nCaught %" PRIu32 " of %u.\n", run->caught, run->trials->len);
    if (is_full(run)) {
        printf("The first failure names the right part of the handout for %" PRIu32 " of %" PRIu32
               ".\n",
               run->sent_to_the_part, run->with_a_part);
    }
    return outcome;
}

static Outcome mistakes(const Home *home, const Options *options, Problem *problem) {
    MistakeRun *run = calloc(1, sizeof *run);
    if (run == NULL) {
        problem_set(problem, "out of memory");
        return OUTCOME_BROKE;
    }
    run->home = home;
    run->options = options;
    run->trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    run->rows = options_have(options, OPTION_JSON) ? json_array() : NULL;
    const Outcome outcome = try_each(run, problem);
    json_decref(run->rows);
    g_array_unref(run->trials);
    free(run);
    return outcome;
}

const CliCommand command_mistakes = {
    .name = "mistakes",
    .argument = "[LAB|NAME]",
    .summary = "grade every wrong solution, and say which check caught it",
    .details =
        "A wrong solution is a patch to the reference, in solutions/NN-name/mistakes. It is caught "
        "if the check that it names fails, with the words that it expects. With --seeds, that "
        "check must fail on 99% of them.",
    .options = OPTIONS(OPTION_FULL, OPTION_SEED, OPTION_SEEDS, OPTION_JOBS, OPTION_IN_PROCESS),
    .run = mistakes,
};
