/* A match that is measured and not judged, for `run`, `sweep` and `tour`. */
#ifndef GRADER_CLI_MEASURED_RUN_H
#define GRADER_CLI_MEASURED_RUN_H

#include "grader/cli/choices.h"
#include "grader/cli/command.h"
#include "grader/host/match.h"

/* The flags that shape a match. */
#define MEASURED_RUN_OPTIONS                                                                       \
    OPTION_NETWORK, OPTION_SLOW_LINK, OPTION_PLAYERS, OPTION_SECONDS, OPTION_MODE, OPTION_MAP,     \
        OPTION_INPUT_DELAY, OPTION_HOST, OPTION_FPS, OPTION_SNAPSHOT_TICKS, OPTION_VIEW_AHEAD,     \
        OPTION_ORDERED_STATE, OPTION_MAX_REWIND, OPTION_CREATURES, OPTION_BUDGET,                  \
        OPTION_TRANSFER_RATE

/* Builds the scenario that the flags describe, at one stage. It points to `network`, to which any
 * --slow-link is added. */
bool measured_run_scenario(const Options *options, uint8_t stage, Spec *network, Scenario *scenario,
                           Problem *problem);

bool measured_run_is_horde(const Options *options);

/* Builds one stage. Warnings go to standard error. */
Outcome measured_run_build(Library *library, const Home *home, const Sources *sources,
                           uint8_t stage, Problem *problem);

/* The code that plays a stage's matches, built. */
typedef struct {
    Library own, opponent;
    bool has_opponent;
} PeerLibraries;

Outcome measured_run_gather(PeerLibraries *peer_libraries, const Home *home, const CodeChoice *code,
                            uint8_t stage, Problem *problem);

/* Whose that code is, as sources_describe says it. */
const char *measured_run_whose(const CodeChoice *code, uint8_t stage);

/* A plan in which the progress, and what the code prints, go to standard error. It points to its
 * arguments. */
MatchPlan measured_run_plan(const Home *home, const Options *options,
                            const PeerLibraries *peer_libraries, const Scenario *scenario);

/* On success the caller destroys the result's measures. */
Outcome measured_run_play(const MatchPlan *plan, MatchResult *result, Problem *problem);

#endif
