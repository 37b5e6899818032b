/* netlab grade */
#include "grader/cli/workspace.h"
#include "grader/os/text.h"
#include "grader/output/grade_json.h"
#include "grader/output/junit.h"
#include "grader/output/report.h"
#include "grader/output/terminal.h"

typedef struct {
    LabSet labs;
    const Check *only;
    Spec *network; /* of an experiment, or NULL */
} Grading;

static bool choose_check(Grading *grading, const char *id, Problem *problem) {
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (labs_have(grading->labs, lab) && check_find(lab, id) != NULL) {
            grading->only = check_find(lab, id);
            grading->labs = LAB(lab);
            return true;
        }
    }
    return problem_set(problem, "there is no check '%.60s' %s; each handout lists its lab's", id,
                       grading->labs == ALL_LABS ? "in any lab" : "in that lab");
}

/* A lab stays borrowed only for later labs, so the student can still go back and grade it. */
static bool leaves_something_to_grade(const Workspace *space, LabSet labs, Problem *problem) {
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (labs == LAB(lab) && (lab_modules(lab) & ~space->code.borrowed_by_flag) == 0) {
            return problem_set(
                problem, "cannot borrow lab %u to grade lab %u: nothing of yours would be graded",
                lab, lab);
        }
    }
    return true;
}

static Outcome choose(Grading *grading, const Workspace *space, Problem *problem) {
    const Options *options = space->options;
    const char *check = options->texts[OPTION_CHECK];
    const char *network = options->texts[OPTION_TRIAL_NETWORK];
    grading->labs = ALL_LABS;
    uint8_t lab = 0;
    grading->only = workspace_named_check(space, &lab);
    const Outcome outcome = check != NULL && options->argument == NULL
                                ? OUTCOME_SUCCESS
                                : workspace_choose_labs(space, &grading->labs, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    if ((check != NULL && !choose_check(grading, check, problem)) ||
        !leaves_something_to_grade(space, grading->labs, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    grading->network = network != NULL ? choose_network(options, network, problem) : NULL;
    return network == NULL || grading->network != NULL ? OUTCOME_SUCCESS : OUTCOME_BAD_INPUT;
}

static void print_stuck(const Workspace *space, const CheckResult *failure, uint8_t lab) {
    if (failure != NULL && failure->part > 0 &&
        !options_have(space->options, OPTION_TRIAL_NETWORK)) {
        terminal_lines(0, "Stuck? ", workspace_command(space, text_format("hint %u", lab)));
    }
}

typedef struct {
    LabList list;
    Hash keys[LAB_COUNT]; /* for the score cache, of the files as they were before grading */
    bool as_json;
    Outcome outcome;
} Reporting;

static void report_one(void *context, size_t index) {
    Reporting *reporting = context;
    const GradePlan *plan = &reporting->list.plans[index];
    const LabResult *result = &reporting->list.results[index];
    score_cache_store(plan, reporting->keys[index], result);
    terminal_progress_end();
    if (result_first_failure(result) != NULL) {
        reporting->outcome = OUTCOME_FAILED;
    }
    if (plan->only != NULL) {
        file_copy_to(result_source(result->checks, result->checks->log),
                     reporting->as_json ? stderr : stdout);
    }
    if (!reporting->as_json) {
        printf("%s", index > 0 ? "\n" : "");
        report_lab(plan, result);
        fflush(stdout);
    }
}

static Outcome grade_each(const Grading *grading, Workspace *space, Problem *problem) {
    const bool as_json = options_have(space->options, OPTION_JSON);
    if (grading->only != NULL) {
        workspace_keep_copies(space);
    }
    Reporting reporting = {.as_json = as_json, .outcome = OUTCOME_SUCCESS};
    LabList *list = &reporting.list;
    workspace_list_labs(space, grading->labs, list);
    list->report = report_one;
    list->context = &reporting;
    for (size_t i = 0; i < list->count; i++) {
        list->plans[i].only = grading->only;
        list->plans[i].network = grading->network;
        reporting.keys[i] = score_cache_key(&list->plans[i], list->labs[i]);
    }
    if (!grade_labs(list, problem)) {
        return OUTCOME_BROKE;
    }
    const size_t count = list->count;
    const Outcome outcome = reporting.outcome;
    const char *junit = space->options->texts[OPTION_JUNIT];
    if (junit != NULL && !junit_write(space->results, count, junit, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    if (as_json) {
        return json_print(
            json_of_grades(space->results, count, (uint64_t)space->options->numbers[OPTION_SEED]),
            outcome, problem);
    }
    if (count > 1 && grading->network == NULL) {
        report_totals(space->results, count);
    } else if (grading->only == NULL) {
        print_stuck(space, result_first_failure(space->results), space->results->lab);
    }
    return outcome;
}

static Outcome grade(Workspace *space, Problem *problem) {
    Grading grading = {0};
    Outcome outcome = choose(&grading, space, problem);
    outcome = outcome == OUTCOME_SUCCESS ? grade_each(&grading, space, problem) : outcome;
    spec_close(grading.network);
    return outcome;
}

const CliCommand command_grade = {
    .name = "grade",
    .argument = "[LAB]",
    .summary = "compile a lab, and judge it on simulated networks",
    .details = "LAB is a number, a range such as 0-2, all, or one check. With none it takes the "
               "first that is "
               "unfinished. The code comes from labs/ unless --from "
               "says otherwise. A check that fails keeps its match in build/runs.",
    .options = OPTIONS(WORKSPACE_OPTIONS, OPTION_AGAINST, OPTION_CHECK, OPTION_TRIAL_NETWORK,
                       OPTION_SEEDS, OPTION_JUNIT, OPTION_COURSE, OPTION_IN_PROCESS, OPTION_JOBS),
    .work = grade,
};
