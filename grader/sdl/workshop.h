/* Builds lab code as a window or a server asks for it, and runs it. */
#ifndef GRADER_SDL_WORKSHOP_H
#define GRADER_SDL_WORKSHOP_H

#include "grader/cli/command.h"
#include "grader/host/cast.h"
#include "sim/host.h"

/* A comparison has two matches open at once. */
enum { WORKSHOP_BENCHES = 2 };

typedef struct {
    Host host; /* its context is NULL on a free bench */
    Cast cast;
    ConsoleLog log;
} Bench;

typedef struct {
    const Home *home;
    Sources sources;
    Text whose;
    Outcome outcome; /* of the last build */
    bool is_built[STAGE_COUNT];
    Library libraries[STAGE_COUNT];
    Bench benches[WORKSHOP_BENCHES];
} Workshop;

/* Takes the code that --from and --borrow name, or else the reference if there is one for `stage`.
 * The caller frees it. Returns NULL on failure. */
Workshop *workshop_create(const Home *home, const Options *options, uint8_t stage,
                          Problem *problem);

bool workshop_build(Workshop *workshop, uint8_t stage, Problem *problem);

/* Runs lab code in this process, which is fast. It is for matches with no real network. */
HostMaker workshop_maker(Workshop *workshop);

/* Runs each peer in a confined process of its own, as grading does. */
HostMaker workshop_sandbox_maker(Workshop *workshop);

/* The exit status for something that failed, and had this workshop to build for it. */
Outcome workshop_blame(const Workshop *workshop);

#endif
