/* netlab. It does not link SDL, and hands over to netlab-sdl for what needs it. */
#include "grader/cli/dispatch.h"
#include "grader/cli/instructor.h"
#include "grader/cli/workspace.h"
#include "grader/os/interruption.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Returns only on failure. */
static Outcome hand_over(const Home *home, char *const *words, Problem *problem) {
    const char *program = home_program_path(home, "netlab-sdl");
    size_t count = 0;
    while (words[count] != NULL) {
        count++;
    }
    char **argv = calloc(count + 2, sizeof *argv);
    if (argv != NULL) {
        argv[0] = (char *)program;
        memcpy(argv + 1, words, count * sizeof *argv);
        fflush(stdout);
        execv(program, argv);
        free(argv);
    }
    problem_set(problem, "this needs %.200s, which '%s' builds", program,
                home->is_installed ? "make setup install" : "make setup all");
    return OUTCOME_BAD_INPUT;
}

static Outcome perform(const CliCommand *command, const Home *home, const Options *options,
                       char *const *words, Problem *problem) {
    if (command->work != NULL) {
        return workspace_run(home, options, command->work, problem);
    }
    if (command->teach != NULL) {
        return instructor_run(home, options, command->teach, problem);
    }
    const Outcome outcome =
        command->run != NULL ? command->run(home, options, problem) : OUTCOME_SUCCESS;
    const bool goes_on = outcome == OUTCOME_SUCCESS && command->needs_sdl != NULL &&
                         command->needs_sdl(home, options);
    return goes_on ? hand_over(home, words, problem) : outcome;
}

int main(int argc, char **argv) {
    interruption_prepare();
    return dispatch(argc, argv, perform);
}
