/* A match that is measured and not judged, for `run` and `tour`. */
#ifndef GRADER_CLI_EXHIBITION_H
#define GRADER_CLI_EXHIBITION_H

#include "grader/cli/choices.h"
#include "grader/cli/command.h"
#include "grader/host/match.h"

/* Builds the scenario that the flags describe, at one stage. It points into `options`. */
bool exhibition_scenario(const Options *options, uint8_t stage, Scenario *scenario,
                         Problem *problem);

/* Builds one stage. Warnings go to standard error. */
Outcome exhibition_build(Library *library, const Home *home, const Sources *sources, uint8_t stage,
                         Problem *problem);

/* Builds the code and plays. Warnings, and what the code prints, go to standard error.
 * `recording` may be NULL. On success the caller destroys the result's measures. */
Outcome exhibition_play(const Home *home, const Options *options, const CodeChoice *code,
                        const Scenario *scenario, FILE *recording, MatchResult *result,
                        Problem *problem);

#endif
