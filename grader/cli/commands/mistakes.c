/* netlab mistakes */
#include "grader/cli/choices.h"
#include "grader/cli/command.h"
#include "grader/grading/grade.h"
#include "grader/grading/mistake.h"
#include "grader/output/json.h"
#include "grader/output/report.h"
#include "grader/output/terminal.h"

#include <stdlib.h>

typedef struct {
    const Home *home;
    const Options *options;
    CodeChoice reference;
    LabResult result;
    uint32_t tried, caught;
    json_t *rows; /* NULL for text */
} MistakeRun;

static json_t *json_of_mistake(const MistakeRun *mistake_run, const Mistake *mistake, bool caught) {
    const bool is_full = options_have(mistake_run->options, OPTION_FULL);
    return json_pack("{si ss sb ss ss so so}", "lab", mistake->lab, "name", mistake->name, "caught",
                     caught, "check", mistake->check->id, "mistake", mistake->summary.text,
                     "message",
                     json_of_text(result_message(mistake_verdict(mistake, &mistake_run->result))),
                     "score", is_full ? json_integer(mistake_run->result.score) : json_null());
}

static void print_mistake(const MistakeRun *mistake_run, const Mistake *mistake, bool caught) {
    enum { INDENT = 8 };
    const CheckResult *verdict = mistake_verdict(mistake, &mistake_run->result);
    terminal_print(caught ? STYLE_GOOD : STYLE_BAD, "%s", caught ? "caught" : "MISSED");
    printf("  %-30s by %s %s", mistake->name, mistake->check->id, mistake->check->name);
    if (options_have(mistake_run->options, OPTION_FULL)) {
        printf("; scores %" PRIu32, mistake_run->result.score);
    }
    printf("\n");
    terminal_paragraph(INDENT, "", mistake->summary.text);
    if (!caught) {
        terminal_paragraph(INDENT, "Expected: ", mistake->expected.text);
        terminal_paragraph(INDENT, "Got:      ",
                           verdict->status == CHECK_PASSED ? "a pass" : result_message(verdict));
    }
    fflush(stdout);
}

static Outcome try_mistake(MistakeRun *mistake_run, const char *patch, uint8_t lab,
                           Problem *problem) {
    Mistake mistake;
    GradePlan plan =
        choose_plan(mistake_run->home, mistake_run->options, &mistake_run->reference, lab);
    if (!mistake_read(&mistake, patch, lab, problem) ||
        !mistake_apply(&mistake, mistake_run->home, &plan.sources, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    const bool is_full = options_have(mistake_run->options, OPTION_FULL);
    plan.only = is_full ? NULL : mistake.check;
    plan.marks_only = true;
    plan.tries_shared_process = is_full; /* since the one check is expected to fail */
    if (!grade_lab(&plan, lab, &mistake_run->result, problem)) {
        return OUTCOME_BROKE;
    }
    terminal_progress_end();
    const bool caught = mistake_is_caught(&mistake, &mistake_run->result);
    mistake_run->tried++;
    mistake_run->caught += caught;
    if (mistake_run->rows != NULL) {
        json_array_append_new(mistake_run->rows, json_of_mistake(mistake_run, &mistake, caught));
    } else {
        print_mistake(mistake_run, &mistake, caught);
    }
    return OUTCOME_SUCCESS;
}

static Outcome try_lab(MistakeRun *mistake_run, uint8_t lab, Problem *problem) {
    g_autoptr(GPtrArray) patches = mistakes_list(mistake_run->home, lab);
    if (patches->len == 0) {
        problem_set(problem, "this copy has no patches in solutions/%s/mistakes",
                    lab_get(lab)->folder);
        return OUTCOME_BAD_INPUT;
    }
    if (mistake_run->rows == NULL) {
        terminal_print(STYLE_STRONG, "Lab %u, %s", lab, lab_get(lab)->name);
        printf(": code from %s\n", path_parent(patches->pdata[0]));
    }
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; outcome == OUTCOME_SUCCESS && i < patches->len; i++) {
        outcome = try_mistake(mistake_run, patches->pdata[i], lab, problem);
    }
    printf("%s", mistake_run->rows == NULL ? "\n" : "");
    return outcome;
}

static Outcome try_each(MistakeRun *mistake_run, Problem *problem) {
    const Options *options = mistake_run->options;
    LabSet labs = ALL_LABS;
    if ((options->argument != NULL && !choose_labs(options->argument, &labs, problem)) ||
        !choose_code(mistake_run->home, options, home_path(mistake_run->home, "solutions"),
                     &mistake_run->reference, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        const Outcome outcome =
            labs_have(labs, lab) ? try_lab(mistake_run, lab, problem) : OUTCOME_SUCCESS;
        if (outcome != OUTCOME_SUCCESS) {
            return outcome;
        }
    }
    const Outcome outcome =
        mistake_run->caught == mistake_run->tried ? OUTCOME_SUCCESS : OUTCOME_FAILED;
    if (mistake_run->rows != NULL) {
        return json_print(json_pack("{si sI sO}", "format", JSON_FORMAT, "seed",
                                    (json_int_t)options->numbers[OPTION_SEED], "mistakes",
                                    mistake_run->rows),
                          outcome, problem);
    }
    printf("Caught %" PRIu32 " of %" PRIu32 ".\n", mistake_run->caught, mistake_run->tried);
    return outcome;
}

static Outcome mistakes(const Home *home, const Options *options, Problem *problem) {
    MistakeRun *mistake_run = calloc(1, sizeof *mistake_run);
    if (mistake_run == NULL) {
        problem_set(problem, "out of memory");
        return OUTCOME_BROKE;
    }
    mistake_run->home = home;
    mistake_run->options = options;
    mistake_run->rows = options_have(options, OPTION_JSON) ? json_array() : NULL;
    const Outcome outcome = try_each(mistake_run, problem);
    json_decref(mistake_run->rows);
    free(mistake_run);
    return outcome;
}

const CliCommand command_mistakes = {
    .name = "mistakes",
    .argument = "[LAB]",
    .summary = "grade every wrong solution, and say which check caught it",
    .details =
        "A wrong solution is a patch to the reference, in solutions/NN-name/mistakes. It is caught "
        "if the check that it names fails, with the words that it expects.",
    .options = OPTIONS(OPTION_FULL, OPTION_SEED, OPTION_IN_PROCESS),
    .run = mistakes,
};
