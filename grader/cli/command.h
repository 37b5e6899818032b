/* What every command of netlab has. dispatch.c lists them. */
#ifndef GRADER_CLI_COMMAND_H
#define GRADER_CLI_COMMAND_H

#include "grader/class/policy/policy.h"
#include "grader/cli/options.h"
#include "grader/course/home.h"
#include "grader/output/outcome.h"

typedef struct Workspace Workspace;

typedef struct {
    const char *name;
    const char *argument; /* what help calls it, or NULL if it takes none; "DIR..." is several */
    const char *summary;
    const char *details;
    OptionSet options; /* every command also takes --json and --help */

    /* If it words a problem, it has printed no JSON, and dispatch.c reports the problem.
     * It is NULL if there is nothing to do without SDL. */
    Outcome (*run)(const Home *home, const Options *options, Problem *problem);
    /* In place of `run`, for a command that starts from a student's code; see workspace.h. */
    Outcome (*work)(Workspace *space, Problem *problem);

    /* Or for one that starts from the course file; see instructor.h. */
    Outcome (*teach)(const Home *home, const Options *options, Policy *policy, Problem *problem);

    /* Whether netlab-sdl is to take over after that. NULL is never. */
    bool (*needs_sdl)(const Home *home, const Options *options);
} CliCommand;

extern const CliCommand command_tour, command_init, command_doctor, command_status, command_grade,
    command_watch, command_hint, command_test, command_debug, command_shrink, command_packets,
    command_report, command_borrow, command_reset, command_upgrade, command_pack, command_run,
    command_sweep, command_network, command_replay, command_mistakes, command_course,
    command_release, command_mystery, command_batch, command_merge, command_gradebook,
    command_total, command_export, command_play, command_serve, command_relay, command_demo;

#endif
