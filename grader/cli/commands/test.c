/* netlab test */
#include "grader/cli/measured_run.h"
#include "grader/cli/own_scenario.h"
#include "grader/cli/workspace.h"
#include "grader/grading/marks.h"
#include "grader/grading/unit_tests.h"
#include "grader/os/folder_list.h"
#include "grader/output/grade_json.h"
#include "grader/output/report.h"
#include "grader/output/terminal.h"

#include <glib.h>
#include <string.h>

typedef struct {
    Workspace *space;
    uint8_t lab;
    PeerLibraries peer_libraries;
    json_t *rows; /* NULL for text */
} TestRun;

static void show(const TestRun *test_run, const char *path, const char *failure,
                 const char *recording) {
    const char *name = text_safe(path_name(path));
    const bool passed = failure[0] == '\0';
    failure = text_safe(failure);
    if (test_run->rows != NULL) {
        json_array_append_new(test_run->rows,
                              json_pack("{ss ss ss so}", "name", name, "status",
                                        passed ? "pass" : "fail", "message", failure, "recording",
                                        json_of_text(recording)));
        return;
    }
    terminal_progress_end();
    terminal_print(passed ? STYLE_GOOD : STYLE_BAD, "%s", passed ? "pass" : "FAIL");
    printf("  %s\n", name);
    if (!passed) {
        const char *watch =
            text_format("%s replay %s", home_command(test_run->space->home), text_quote(recording));
        terminal_paragraph(6, "", failure);
        terminal_lines(6, "Watch:  ", text_safe(watch));
    }
}

static Outcome play(const TestRun *test_run, const char *path, const OwnScenario *own,
                    const Scenario *scenario, Problem *problem) {
    const char *recording = home_build_path(
        test_run->space->home, text_format("runs/%u-%s.replay", test_run->lab, path_name(path)));
    AtomicFile atomic;
    if (!folder_make(path_parent(recording), problem) ||
        !atomic_file_open(&atomic, recording, problem)) {
        return OUTCOME_BROKE;
    }
    MatchPlan plan = measured_run_plan(test_run->space->home, &own->options,
                                       &test_run->peer_libraries, scenario);
    plan.recording = atomic.file;
    MatchResult match;
    Problem fault;
    const Outcome outcome = measured_run_play(&plan, &match, &fault);
    const char *failure = fault.text;
    if (outcome == OUTCOME_SUCCESS) {
        failure = own_scenario_judge(own, match.measures);
        measures_destroy(match.measures);
    }
    if (outcome == OUTCOME_BROKE) {
        atomic_file_discard(&atomic);
        *problem = fault;
        return outcome;
    }
    if (!atomic_file_commit(&atomic, problem)) {
        return OUTCOME_BROKE;
    }
    show(test_run, path, failure, recording);
    return failure[0] == '\0' ? OUTCOME_SUCCESS : OUTCOME_FAILED;
}

static Outcome try_read(const TestRun *test_run, const char *path, const OwnScenario *own,
                        Problem *problem) {
    const char *text = own->options.texts[OPTION_NETWORK];
    Problem why;
    Spec *network = spec_open_beside(text != NULL ? text : "perfect", path, &why);
    Scenario scenario;
    Outcome outcome = OUTCOME_BAD_INPUT;
    if (network != NULL && spec_is_playable(network, &why) &&
        measured_run_scenario(&own->options, test_run->lab, network, &scenario, &why)) {
        outcome = play(test_run, path, own, &scenario, problem);
    } else {
        problem_set(problem, "%.300s: %.700s", path, why.text);
    }
    spec_close(network);
    return outcome;
}

static Outcome try_case(const TestRun *test_run, const char *path, Problem *problem) {
    ShrunkCase shrunk;
    Outcome outcome = OUTCOME_BAD_INPUT;
    if (shrunk_case_load(&shrunk, path, problem)) {
        GradePlan plan = workspace_plan(test_run->space, shrunk.lab);
        plan.only = shrunk.check;
        plan.seed = shrunk.seed;
        plan.shrunk = &shrunk;
        LabResult *result = &test_run->space->results[shrunk.lab];
        outcome = marks_give(&plan, shrunk.lab, result, &(ModuleSet){0}, problem) ? OUTCOME_SUCCESS
                                                                                  : OUTCOME_BROKE;
        const CheckResult *failure =
            outcome == OUTCOME_SUCCESS ? result_first_failure(result) : NULL;
        if (outcome == OUTCOME_SUCCESS) {
            show(test_run, path, failure != NULL ? failure->saw : "", result->checks[0].recording);
            outcome = failure != NULL ? OUTCOME_FAILED : OUTCOME_SUCCESS;
        }
    }
    shrunk_case_free(&shrunk);
    return outcome;
}

static Outcome try_scenarios(const TestRun *test_run, Outcome worst, Problem *problem) {
    const char *folder = home_tests_path(test_run->space->home, test_run->lab);
    g_autoptr(GPtrArray) files = folder_list(folder, ".scenario");
    g_autoptr(GPtrArray) cases = folder_list(folder, SHRUNK_CASE_SUFFIX);
    if (test_run->space->shrunk.check != NULL) {
        return try_case(test_run, test_run->space->options->argument, problem);
    }
    if (files->len + cases->len == 0 && test_run->rows == NULL) {
        terminal_paragraph(
            0, "", "You have no scenarios of your own; docs/debugging.md shows how to write one.");
    }
    for (size_t i = 0; i < files->len && worst <= OUTCOME_FAILED; i++) {
        const char *path = files->pdata[i];
        TextFile file;
        OwnScenario own;
        const bool is_read =
            text_file_open(&file, path, 1, problem) && own_scenario_read(&own, &file, problem);
        const Outcome outcome =
            is_read ? try_read(test_run, path, &own, problem) : OUTCOME_BAD_INPUT;
        text_file_close(&file);
        worst = outcome > worst ? outcome : worst;
    }
    for (size_t i = 0; i < cases->len && worst <= OUTCOME_FAILED; i++) {
        const Outcome outcome = try_case(test_run, cases->pdata[i], problem);
        worst = outcome > worst ? outcome : worst;
    }
    return worst;
}

static Outcome test(Workspace *space, Problem *problem) {
    if (!workspace_take_case(space, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    TestRun test_run = {.space = space};
    Outcome outcome = workspace_choose_lab(space, &test_run.lab, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    const GradePlan plan = workspace_plan(space, test_run.lab);
    const char *whose = sources_describe(&plan.sources, NULL, test_run.lab);
    TestResults tests = {0};
    outcome = measured_run_build(&test_run.peer_libraries.own, space->home, &plan.sources,
                                 test_run.lab, problem);
    if (outcome != OUTCOME_SUCCESS ||
        !unit_tests_run(space->home, &test_run.peer_libraries.own, &tests, problem)) {
        return outcome != OUTCOME_SUCCESS ? outcome : OUTCOME_BROKE;
    }
    if (options_have(space->options, OPTION_JSON)) {
        test_run.rows = json_array();
    } else {
        printf("Lab %u: code from %s\n", test_run.lab, whose);
        report_tests(&tests, test_run.lab);
    }
    outcome =
        try_scenarios(&test_run, tests.failed > 0 ? OUTCOME_FAILED : OUTCOME_SUCCESS, problem);
    if (test_run.rows == NULL || outcome > OUTCOME_FAILED) {
        json_decref(test_run.rows);
        return outcome;
    }
    return json_print(json_pack("{si si ss so so}", "format", JSON_FORMAT, "lab", test_run.lab,
                                "from", whose, "unit_tests", json_of_tests(&tests), "scenarios",
                                test_run.rows),
                      outcome, problem);
}

const CliCommand command_test = {
    .name = "test",
    .argument = "[LAB|CASE]",
    .summary = "run a lab's unit tests, and scenarios of your own",
    .details = "It runs each .c, .scenario and .case file in the lab's tests folder, or with a "
               "CASE the unit tests and that case. "
               "Those that you add do not change your score. docs/debugging.md shows how to add "
               "each kind.",
    .options = OPTIONS(OPTION_FROM, OPTION_BORROW),
    .work = test,
};
