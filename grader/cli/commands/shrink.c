/* netlab shrink */
#include "grader/cli/command.h"
#include "grader/cli/outputs.h"
#include "grader/cli/workspace.h"
#include "grader/grading/grade.h"
#include "grader/grading/lab_build.h"
#include "grader/output/json.h"
#include "grader/output/report.h"
#include "grader/output/terminal.h"
#include "grader/shrink/search.h"
#include "grader/shrink/story.h"

static void print_story(const Workspace *space, const ShrinkResult *shrink,
                        const CheckResult *failure, const json_t *story, const char *path) {
    const ShrunkCase *smallest = &shrink->smallest;
    printf("Check %s %s, after %" PRIu32 " matches%s:\n", failure->check->id, failure->check->name,
           shrink->matches, shrink->was_stopped ? ", when the search ran out of time" : "");
    terminal_paragraph(2, "Was: ", shrink->original);
    terminal_paragraph(2, "Now: ", shrunk_case_describe(smallest));
    printf("\n");
    if (shrunk_case_count_faults(smallest) == 0) {
        terminal_paragraph(0, "", "It fails although no packet is lost, late or duplicated.");
    }
    for (size_t i = 0; i < json_array_size(story); i++) {
        terminal_paragraph(0, text_format("%2zu. ", i + 1), json_line(story, i));
    }
    printf("\n");
    report_causes(failure, 0);
    const char *file = text_quote(path);
    terminal_lines(0, "Debug:  ", workspace_command(space, text_format("debug %s", file)));
    terminal_lines(0, "Report: ", workspace_command(space, text_format("report %s", file)));
    terminal_lines(0, "Watch:  ", failure->watch);
    terminal_lines(0, "Retest: ", workspace_command(space, text_format("test %s", file)));
}

static Outcome report(Workspace *space, GradePlan plan, const ShrinkResult *shrink,
                      const char *path, Problem *problem) {
    const ShrunkCase *smallest = &shrink->smallest;
    LabResult *result = &space->results[smallest->lab];
    plan.shrunk = smallest;
    if (!grade_lab(&plan, smallest->lab, result, problem)) {
        return OUTCOME_BROKE;
    }
    terminal_progress_end();
    const CheckResult *failure = result_first_failure(result);
    if (failure == NULL) {
        problem_set(problem, "the shrunk match passed when it was played again, so the code may "
                             "read memory that it does not own");
        return OUTCOME_BROKE;
    }
    json_t *story = story_tell(smallest, failure, problem);
    if (story == NULL) {
        return OUTCOME_BROKE;
    }
    if (!shrunk_case_save(smallest, path, problem)) {
        json_decref(story);
        return out_file_refusal(space->options);
    }
    if (!options_have(space->options, OPTION_JSON)) {
        print_story(space, shrink, failure, story, path);
        json_decref(story);
        return OUTCOME_SUCCESS;
    }
    return json_print(
        json_pack("{si ss sI si so sI sI si sb so so so}", "format", JSON_FORMAT, "check",
                  failure->check->id, "seed", (json_int_t)smallest->seed, "players",
                  smallest->players, "seconds", json_of_ratio(smallest->stop_us, SECOND, 2),
                  "faults", (json_int_t)shrunk_case_count_faults(smallest), "original_faults",
                  (json_int_t)shrink->original_faults, "matches", (int)shrink->matches,
                  "ran_out_of_time", shrink->was_stopped, "story", story, "case",
                  json_of_text(path), "recording", json_of_text(failure->recording)),
        OUTCOME_SUCCESS, problem);
}

static Outcome shrink_failure(Workspace *space, const GradePlan *plan, const LabResult *found,
                              const char *path, Problem *problem) {
    const CheckResult *failure = &found->checks[0];
    LabBuild code;
    lab_build(&code, plan, found->lab, failure->check->sanitized);
    if (code.end != BUILD_DONE) {
        problem_set(problem, "%.1000s", code.last->messages);
        return OUTCOME_BROKE;
    }
    const CheckRun check_run = {
        .plan = plan, .check = failure->check, .own = &code.own, .seed = failure->seed};
    ShrinkResult shrink;
    terminal_progress("Shrinking check %s", failure->check->id);
    const Outcome outcome = shrink_search(&check_run, failure->fault.round, &shrink, problem)
                                ? report(space, *plan, &shrink, path, problem)
                                : OUTCOME_BROKE;
    shrunk_case_free(&shrink.smallest);
    return outcome;
}

static Outcome shrink(Workspace *space, Problem *problem) {
    const char *out = space->options->texts[OPTION_OUT_FILE];
    if (out != NULL && !text_ends(out, SHRUNK_CASE_SUFFIX)) {
        problem_set(problem, "--out takes a name that ends in " SHRUNK_CASE_SUFFIX);
        return OUTCOME_BAD_INPUT;
    }
    if (out != NULL && is_file(out)) {
        problem_set(problem, "%.900s is there already; choose another name, or delete it first",
                    out);
        return OUTCOME_BAD_INPUT;
    }
    workspace_keep_copies(space);
    GradePlan plan;
    const LabResult *found = NULL;
    const Outcome outcome = workspace_find_failure(space, &plan, &found, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    const CheckResult *failure = &found->checks[0];
    if (!failure->can_be_shrunk) {
        problem_set(problem,
                    "check %s fails because something never happened, so there is nothing to "
                    "shrink: %.800s",
                    failure->check->id, failure->saw);
        return OUTCOME_BAD_INPUT;
    }
    const char *usual =
        home_work_path(space->home, text_format("runs/%s" SHRUNK_CASE_SUFFIX, failure->check->id));
    return shrink_failure(space, &plan, found, out != NULL ? out : usual, problem);
}

const CliCommand command_shrink = {
    .name = "shrink",
    .argument = "[LAB|CHECK]",
    .summary = "cut a failing check down to the smallest match that fails",
    .details = "It removes players, time and network faults for as long as the check fails in the "
               "same way, "
               "and tells what is left as a numbered story. It saves the match as a .case file, "
               "which debug, "
               "packets, report and test take in place of a check. With a LAB, or nothing, it "
               "takes the first check that fails.",
    .options = OPTIONS(WORKSPACE_OPTIONS, OPTION_OUT_FILE),
    .work = shrink,
};
