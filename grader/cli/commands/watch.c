/* netlab watch. Each grading has a process of its own, so that a new save can cut it short. */
#include "grader/cli/workspace.h"
#include "grader/compile/cache.h"
#include "grader/grading/grade.h"
#include "grader/os/folder_list.h"
#include "grader/os/process.h"
#include "grader/os/text.h"
#include "grader/output/report.h"
#include "grader/output/terminal.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* It reads the files and does not wait for events, which never come from WSL's Windows drives. */
enum { POLL_MS = 50 };

static Hash fingerprint(const Workspace *space, uint8_t lab) {
    const GradePlan plan = workspace_plan(space, lab);
    Hash key = score_cache_key(&plan, lab);
    g_autoptr(GPtrArray) tests = folder_list(home_tests_path(space->home, lab), ".c");
    for (size_t i = 0; i < tests->len; i++) {
        Problem ignored;
        cache_add_source(&key, tests->pdata[i], &ignored);
    }
    return key;
}

/* The last failure comes first, and with no search for its cause, which can take longer than it
 * does. */
static bool regrade(Workspace *space, uint8_t lab, Problem *problem) {
    const GradePlan plan = workspace_plan(space, lab);
    const CachedScore last = score_cache_load(&plan, lab);
    LabResult *result = &space->results[lab];
    GradePlan first = plan;
    first.only = last.failure != NULL ? last.failure : checks_of_lab(lab).list;
    first.marks_only = true;
    if (!grade_lab(&first, lab, result, problem)) {
        return false;
    }
    terminal_progress_end();
    report_verdict(&result->checks[0]);
    fflush(stdout);
    const bool builds = !result_is_build_failure(&result->checks[0]);
    if (!builds) {
        return true;
    }
    const Hash key = score_cache_key(&plan, lab);
    if (!grade_lab(&plan, lab, result, problem)) {
        return false;
    }
    score_cache_store(&plan, key, result);
    terminal_progress_end();
    printf("\n");
    report_lab(&plan, result);
    if (result_first_failure(result) == NULL && lab < LAST_CORE_STAGE) {
        terminal_lines(0, "Next: ", workspace_command(space, text_format("watch %u", lab + 1)));
    }
    return true;
}

static void print_heading(uint8_t lab) {
    const time_t now = time(NULL);
    struct tm local;
    char clock[16] = "";
    strftime(clock, sizeof clock, "%H:%M:%S", localtime_r(&now, &local));
    terminal_clear();
    terminal_print(STYLE_STRONG, "--- %s, lab %u ---", clock, lab);
    printf("\n");
}

static pid_t start_grading(Workspace *space, uint8_t lab) {
    print_heading(lab);
    fflush(stdout);
    const pid_t pid = fork();
    if (pid != 0) {
        return pid;
    }
    system_prepare_child();
    Problem problem;
    if (!regrade(space, lab, &problem)) {
        text_make_safe(problem.text);
        terminal_paragraph(0, "The grader could not work: ", problem.text);
    }
    terminal_paragraph(0, "", "Waiting for you to save. Ctrl-C stops.");
    fflush(stdout);
    _exit(0);
}

static Outcome watch(Workspace *space, Problem *problem) {
    if (options_have(space->options, OPTION_JSON)) {
        problem_set(problem,
                    "watch has no --json, since it gives many results; use 'grade --json'");
        return OUTCOME_BAD_INPUT;
    }
    uint8_t lab = 0;
    const Outcome outcome = workspace_choose_lab(space, &lab, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    const Micros stay_us = space->options->numbers[OPTION_STAY];
    const Micros end_us = stay_us > 0 ? wall_clock_us() + stay_us : INT64_MAX;
    Hash graded = fingerprint(space, lab);
    pid_t grader = start_grading(space, lab);
    while (grader > 0 && wall_clock_us() < end_us) {
        poll(NULL, 0, POLL_MS);
        const Hash saved = fingerprint(space, lab);
        if (saved != graded) {
            graded = saved;
            process_end(grader, true);
            grader = start_grading(space, lab);
        }
    }
    if (grader < 0) {
        problem_set(problem, "cannot start a process: %s", strerror(errno));
        return OUTCOME_BROKE;
    }
    process_end(grader, true);
    return OUTCOME_SUCCESS;
}

const CliCommand command_watch = {
    .name = "watch",
    .argument = "[LAB]",
    .summary = "grade a lab again each time that you save",
    .details = "The check that failed last time comes first. With no LAB it takes the first that "
               "is unfinished.",
    .options = OPTIONS(WORKSPACE_OPTIONS, OPTION_STAY),
    .work = watch,
};
