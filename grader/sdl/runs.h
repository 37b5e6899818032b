/* What netlab-sdl does for each command. Each is as a CliCommand's `run`. */
#ifndef GRADER_SDL_RUNS_H
#define GRADER_SDL_RUNS_H

#include "grader/cli/command.h"

Outcome run_play(const Home *home, const Options *options, Problem *problem);
Outcome run_serve(const Home *home, const Options *options, Problem *problem);
Outcome run_relay(const Home *home, const Options *options, Problem *problem);
Outcome run_demo(const Home *home, const Options *options, Problem *problem);
Outcome run_replay(const Home *home, const Options *options, Problem *problem);

#endif
