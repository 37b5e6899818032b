/* netlab grade */
#include "grader/cli/choices.h"
#include "grader/cli/command.h"
#include "grader/grading/grade.h"
#include "grader/output/json.h"
#include "grader/output/report.h"
#include "grader/output/terminal.h"

#include <stdlib.h>

typedef struct {
    LabSet labs;
    const Check *only;
    CodeChoice code;
    Spec *network; /* of an experiment, or NULL */
    size_t count;
    LabResult results[LAB_COUNT];
} Grading;

static bool choose_check(Grading *grading, const char *id, const char *labs, Problem *problem) {
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if ((grading->labs >> lab & 1U) != 0 && check_find(lab, id) != NULL) {
            grading->only = check_find(lab, id);
            grading->labs = UINT32_C(1) << lab;
            return true;
        }
    }
    return problem_set(problem, "there is no check '%.60s' in lab %s; each handout lists its lab's",
                       id, labs);
}

static bool choose(Grading *grading, const Home *home, const Options *options, Problem *problem) {
    if (options->argument == NULL) {
        return problem_set(problem,
                           "say which lab to grade, as in 'grade 0', 'grade 0-2' or 'grade all'");
    }
    const char *check = options->texts[OPTION_CHECK];
    if (!choose_labs(options->argument, &grading->labs, problem) ||
        (check != NULL && !choose_check(grading, check, options->argument, problem)) ||
        !choose_code(home, options, "labs", &grading->code, problem)) {
        return false;
    }
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (grading->labs == UINT32_C(1) << lab &&
            (lab_modules(lab) & ~grading->code.borrowed) == 0) {
            return problem_set(
                problem, "cannot borrow lab %u to grade lab %u: nothing of yours would be graded",
                lab, lab);
        }
    }
    const char *network = options->texts[OPTION_TRIAL_NETWORK];
    grading->network = network != NULL ? choose_network(options, network, problem) : NULL;
    return network == NULL || grading->network != NULL;
}

static void print_file(const char *path, FILE *to) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return;
    }
    char bytes[BUFSIZ];
    for (size_t got = 0; (got = fread(bytes, 1, sizeof bytes, file)) > 0;) {
        fwrite(bytes, 1, got, to);
    }
    fclose(file);
}

static void print_totals(const Grading *grading) {
    uint32_t score = 0;
    uint32_t max_score = 0;
    printf("\n");
    for (const LabResult *lab = grading->results; lab < grading->results + grading->count; lab++) {
        printf("Lab %-2u %-18s %4" PRIu32 "/%" PRIu32 "\n", lab->lab, lab_get(lab->lab)->name,
               lab->score, lab->max_score);
        score += lab->score;
        max_score += lab->max_score;
    }
    terminal_print(STYLE_STRONG, "%-25s %4" PRIu32 "/%" PRIu32, "Total", score, max_score);
    printf("\n");
}

static Outcome grade_each(Grading *grading, const Home *home, const Options *options,
                          Problem *problem) {
    const bool as_json = options_have(options, OPTION_JSON);
    Outcome outcome = OUTCOME_SUCCESS;
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if ((grading->labs >> lab & 1U) == 0) {
            continue;
        }
        GradePlan plan = choose_plan(home, options, &grading->code, lab);
        plan.only = grading->only;
        plan.network = grading->network;
        LabResult *result = &grading->results[grading->count++];
        if (!grade_lab(&plan, lab, result, problem)) {
            return OUTCOME_BROKE;
        }
        terminal_progress_end();
        outcome = result_first_failure(result) != NULL ? OUTCOME_FAILED : outcome;
        if (plan.only != NULL) {
            print_file(result->checks[0].log.text, as_json ? stderr : stdout);
        }
        if (!as_json) {
            printf("%s", grading->count > 1 ? "\n" : "");
            report_lab(&plan, result);
            fflush(stdout);
        }
    }
    if (as_json) {
        const uint64_t seed = (uint64_t)options->numbers[OPTION_SEED];
        return json_print(json_of_grades(grading->results, grading->count, seed), outcome, problem);
    }
    if (grading->count > 1 && grading->network == NULL) {
        print_totals(grading);
    }
    return outcome;
}

static Outcome grade(const Home *home, const Options *options, Problem *problem) {
    Grading *grading = calloc(1, sizeof *grading);
    if (grading == NULL) {
        problem_set(problem, "out of memory");
        return OUTCOME_BROKE;
    }
    const Outcome outcome = choose(grading, home, options, problem)
                                ? grade_each(grading, home, options, problem)
                                : OUTCOME_BAD_INPUT;
    spec_close(grading->network);
    free(grading);
    return outcome;
}

const CliCommand command_grade = {
    .name = "grade",
    .argument = "LAB",
    .summary = "compile a lab, and judge it on simulated networks",
    .details =
        "LAB is a number, a range such as 0-2, or all. The code comes from labs/ unless --from "
        "says otherwise. A check that fails keeps its match in build/runs.",
    .options = OPTION(FROM) | OPTION(BORROW) | OPTION(AGAINST) | OPTION(CHECK) |
               OPTION(TRIAL_NETWORK) | OPTION(SEED) | OPTION(SEEDS) | OPTION(IN_PROCESS),
    .run = grade,
};
