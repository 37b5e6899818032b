/* netlab-sdl: the windows, and real sockets. netlab starts it, with the same command line. */
#include "base/integers.h"
#include "grader/cli/dispatch.h"
#include "grader/sdl/runs.h"

static const struct {
    const CliCommand *command;
    Outcome (*run)(const Home *home, const Options *options, Problem *problem);
} runs[] = {
    {&command_play, run_play}, {&command_serve, run_serve},   {&command_relay, run_relay},
    {&command_demo, run_demo}, {&command_replay, run_replay},
};

static Outcome perform(const CliCommand *command, const Home *home, const Options *options,
                       char *const *words, Problem *problem) {
    (void)words;
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        if (runs[i].command == command) {
            return runs[i].run(home, options, problem);
        }
    }
    problem_set(problem, "'%s' is a command of netlab, not of netlab-sdl", command->name);
    return OUTCOME_BAD_INPUT;
}

int main(int argc, char **argv) {
    return dispatch(argc, argv, perform);
}
