/* What every command of netlab has. Each is in a file of its own, and main.c lists them. */
#ifndef GRADER_CLI_COMMAND_H
#define GRADER_CLI_COMMAND_H

#include "grader/cli/options.h"
#include "grader/course/home.h"

/* These are the exit statuses. */
typedef enum {
    OUTCOME_SUCCESS,
    OUTCOME_FAILED, /* a check failed, or lab code did */
    OUTCOME_BAD_INPUT,
    OUTCOME_BROKE, /* the grader itself; never a student's zero */
} Outcome;

typedef struct {
    const char *name;
    const char *argument; /* what help calls it, or NULL if it takes none */
    const char *summary;
    const char *details;
    OptionSet options; /* every command also takes --json and --help */

    /* If it words a problem, it has printed no JSON, and main reports the problem. */
    Outcome (*run)(const Home *home, const Options *options, Problem *problem);
} CliCommand;

extern const CliCommand command_tour, command_grade, command_run, command_replay, command_mistakes;

#endif
