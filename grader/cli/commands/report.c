/* netlab report */
#include "grader/output/report.h"
#include "grader/cli/outputs.h"
#include "grader/cli/workspace.h"
#include "grader/output/grade_json.h"
#include "grader/output/page.h"

static Outcome report(Workspace *space, Problem *problem) {
    const char *path = choose_out_file(space->home, space->options, "report.html");
    if (!workspace_take_case(space, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    const uint64_t seed = workspace_plan(space, 0).seed;
    LabSet labs = 0;
    AtomicFile atomic;
    const char *template = home_path(space->home, "grader/assets/report.html");
    const Output output = {OPTION_OUT_FILE, OUTPUT_REPORT, path, false};
    if (!outputs_check(space->options, template, &output, 1, problem)) {
        return out_file_refusal(space->options);
    }
    Outcome outcome = workspace_choose_labs(space, &labs, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    if (!atomic_file_open(&atomic, path, problem)) {
        return out_file_refusal(space->options);
    }
    size_t count = 0;
    workspace_keep_copies(space);
    outcome = workspace_grade(space, labs, &count, problem);
    if (outcome == OUTCOME_BROKE ||
        !page_write(space->home, &(Page){&space->code.own, space->results, count, seed, NULL},
                    atomic.file, problem)) {
        atomic_file_discard(&atomic);
        return OUTCOME_BROKE;
    }
    if (!atomic_file_commit(&atomic, problem)) {
        return out_file_refusal(space->options);
    }
    path = text_safe(path);
    if (options_have(space->options, OPTION_JSON)) {
        json_t *document = json_of_grades(space->results, count, seed);
        json_object_set_new(document, "report", json_string(path));
        return json_print(document, outcome, problem);
    }
    printf("Code from %s\n", space->results[count - 1].whose);
    report_totals(space->results, count);
    printf("\nOpen %s in a browser. It needs no other file.\n", path);
    return outcome;
}

const CliCommand command_report = {
    .name = "report",
    .argument = "[LAB|CASE]",
    .summary = "write one web page with the scores, and a replay of each failure",
    .details = "LAB is as for grade. The page needs no network, so it can be copied from a machine "
               "with no display. It is written to build/report.html unless --out says otherwise.",
    .options = OPTIONS(WORKSPACE_OPTIONS, OPTION_OUT_FILE),
    .work = report,
};
