/* netlab release. grader/scripts/release.sh does the copying. */
#include "grader/cli/command.h"
#include "grader/course/sources.h"
#include "grader/os/job.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static Outcome run_script(Job *job, const Home *home, const Options *options, Problem *problem) {
    const char *out = options->texts[OPTION_OUT_FOLDER];
    args_add(&job->args, "sh");
    args_add(&job->args, home_path(home, "grader/scripts/release.sh").text);
    args_add(&job->args, out);
    args_add(&job->args, path_format("%" PRId64, options->numbers[OPTION_THROUGH]).text);
    job->may_take_long = true;
    terminal_progress("Copying the course, and recording the reference");
    jobs_run(job, 1);
    terminal_progress_end();
    text_make_safe(job->output);
    if (job->end != JOB_SUCCEEDED) {
        problem_set(problem, "%.*s", (int)strcspn(job->output, "\n"), job->output);
        return job->end == JOB_FAILED ? OUTCOME_BAD_INPUT : OUTCOME_BROKE;
    }
    if (options_have(options, OPTION_JSON)) {
        json_t *through = options_have(options, OPTION_THROUGH)
                              ? json_integer(options->numbers[OPTION_THROUGH])
                              : json_null();
        return json_print(json_pack("{si so so}", "format", JSON_FORMAT, "folder",
                                    json_of_text(out), "solutions_through", through),
                          OUTCOME_SUCCESS, problem);
    }
    terminal_paragraph(0, "", job->output);
    return OUTCOME_SUCCESS;
}

static Outcome release(const Home *home, const Options *options, Problem *problem) {
    if (!options_have(options, OPTION_OUT_FOLDER)) {
        problem_set(problem, "say where to write it, as in 'release --out ../students'");
        return OUTCOME_BAD_INPUT;
    }
    if (!sources_have_reference(home, ALL_MODULES)) {
        problem_set(problem, "this copy has no solutions/, from which the starters are made");
        return OUTCOME_BAD_INPUT;
    }
    Job *job = jobs_create(1, problem);
    const Outcome outcome = job != NULL ? run_script(job, home, options, problem) : OUTCOME_BROKE;
    free(job);
    return outcome;
}

const CliCommand command_release = {
    .name = "release",
    .summary = "write the copy of the course that students get",
    .details = "It has fresh starters, and no solution, wrong solution, staff note or history. "
               "docs/releasing.md has more.",
    .options = OPTIONS(OPTION_OUT_FOLDER, OPTION_THROUGH),
    .run = release,
};
