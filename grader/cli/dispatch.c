#include "grader/cli/dispatch.h"

#include "base/integers.h"
#include "grader/cli/outputs.h"
#include "grader/course/home_search.h"
#include "grader/os/system.h"
#include "grader/os/text.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const CliCommand *const commands[] = {
    &command_tour,     &command_init,      &command_doctor,  &command_status,  &command_grade,
    &command_watch,    &command_hint,      &command_test,    &command_shrink,  &command_debug,
    &command_packets,  &command_report,    &command_borrow,  &command_reset,   &command_upgrade,
    &command_pack,     &command_run,       &command_sweep,   &command_network, &command_replay,
    &command_mistakes, &command_course,    &command_release, &command_mystery, &command_batch,
    &command_merge,    &command_gradebook, &command_total,   &command_export,  &command_play,
    &command_serve,    &command_relay,     &command_demo};

static Outcome print_overview(void) {
    printf("netlab: a course in game netcode.\n\nUsage: netlab COMMAND [flags]\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        terminal_paragraph(2, text_format("%-10s", commands[i]->name), commands[i]->summary);
    }
    printf("\n'netlab COMMAND --help' lists a command's flags. Start with 'netlab tour'.\n"
           "Exit status: 0 success, 1 a check failed, 2 bad usage, 3 the grader broke.\n");
    return OUTCOME_SUCCESS;
}

static Outcome print_help(const CliCommand *command) {
    printf("netlab %s: %s.\n\nUsage: netlab %s %s%s[flags]\n\n", command->name, command->summary,
           command->name, command->argument != NULL ? command->argument : "",
           command->argument != NULL ? " " : "");
    terminal_paragraph(0, "", command->details);
    printf("\n");
    options_print_help(command->options);
    return OUTCOME_SUCCESS;
}

static const CliCommand *find_command(const char *name) {
    for (size_t i = 0; name != NULL && i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            return commands[i];
        }
    }
    return NULL;
}

/* `words` follow the program's name, and end with NULL. */
static Outcome obey(char *const *words, Performer perform, Problem *problem) {
    if (words[0] == NULL) {
        return print_overview();
    }
    if (strcmp(words[0], "help") == 0 || strcmp(words[0], "--help") == 0 ||
        strcmp(words[0], "-h") == 0) {
        return find_command(words[1]) != NULL ? print_help(find_command(words[1]))
                                              : print_overview();
    }
    const CliCommand *command = find_command(words[0]);
    if (command == NULL) {
        problem_set(problem, "unknown command '%.60s'; 'netlab --help' lists them", words[0]);
        return OUTCOME_BAD_INPUT;
    }
    Options options;
    const bool takes_several = command->argument != NULL && text_ends(command->argument, "...");
    if (!options_parse(&options, words + 1, command->options, takes_several ? MAX_ARGUMENTS : 1,
                       problem)) {
        return OUTCOME_BAD_INPUT;
    }
    if (options_have(&options, OPTION_HELP)) {
        return print_help(command);
    }
    if (options.argument != NULL && command->argument == NULL) {
        problem_set(problem,
                    "'%.60s' is not a flag of %s; put quotes round a value that has spaces",
                    options.argument, command->name);
        return OUTCOME_BAD_INPUT;
    }
    const bool reads_argument = command->argument != NULL && strcmp(command->argument, "FILE") == 0;
    if (!outputs_check_flags(&options, reads_argument ? options.argument : NULL, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    Home home;
    return home_find(&home, problem) ? perform(command, &home, &options, words, problem)
                                     : OUTCOME_BROKE;
}

/* Looks for itself, because the flags may be what was wrong. */
static bool wants_json(char *const *words) {
    while (*words != NULL && strcmp(*words, "--json") != 0) {
        words++;
    }
    return *words != NULL;
}

static void report_problem(Problem *problem, Outcome outcome, bool as_json) {
    text_make_safe(problem->text);
    if (outcome == OUTCOME_BAD_INPUT) {
        /* It is one line, whatever was typed. */
        for (char *end = strchr(problem->text, '\n'); end != NULL; end = strchr(end, '\n')) {
            *end = ' ';
        }
    }
    terminal_progress_end();
    fprintf(stderr, "netlab: %s%s\n",
            outcome == OUTCOME_BROKE ? "the grader could not work, so this is no mark: " : "",
            problem->text);
    if (as_json) {
        json_print(json_pack("{si ss}", "format", JSON_FORMAT, "error", problem->text), outcome,
                   problem);
    }
}

/* A reader that has left a pipe, as `head` does, wanted no more. */
static bool finish_output(void) {
    const int error = fflush(stdout) != 0 ? errno : 0;
    const bool is_pipe = lseek(STDOUT_FILENO, 0, SEEK_CUR) < 0 && errno == ESPIPE;
    if (!ferror(stdout) || is_pipe) {
        return true;
    }
    fprintf(stderr, "netlab: cannot write the output: %s\n",
            error != 0 ? strerror(error) : "the disk was full, or failed");
    return false;
}

int dispatch(int argc, char **argv, Performer perform) {
    /* A peer that dies closes its pipe, which must not end the referee too. */
    signal(SIGPIPE, SIG_IGN);
    system_tune_allocator();

    Problem problem = {""};
    char *const *words = argv + (argc > 0);
    const Outcome outcome = obey(words, perform, &problem);
    if (problem.text[0] != '\0') {
        report_problem(&problem, outcome, wants_json(words));
    }
    return finish_output() ? (int)outcome : OUTCOME_BROKE;
}
