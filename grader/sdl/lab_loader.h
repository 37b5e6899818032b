/* Builds lab code as a window or a server asks for it, and runs it. */
#ifndef GRADER_SDL_LAB_LOADER_H
#define GRADER_SDL_LAB_LOADER_H

#include "grader/cli/command.h"
#include "grader/host/peer_assignment.h"
#include "sim/host.h"

/* A comparison has two matches open at once. */
enum { HOST_SLOTS = 2 };

typedef struct {
    Host host; /* its context is NULL on a free slot */
    PeerAssignment assignment;
    ConsoleLog log;
} HostSlot;

typedef struct {
    const Home *home;
    Sources sources;
    const char *whose;
    Outcome outcome; /* of the last build */
    bool is_built[STAGE_COUNT];
    Library libraries[STAGE_COUNT];
    HostSlot slots[HOST_SLOTS];
} LabLoader;

/* Takes the code that --from and --borrow name, or else the reference if there is one for `stage`.
 * The caller frees it. Returns NULL on failure. */
LabLoader *lab_loader_create(const Home *home, const Options *options, uint8_t stage,
                             Problem *problem);

bool lab_loader_build(LabLoader *lab_loader, uint8_t stage, Problem *problem);

/* Runs lab code in this process, which is fast. It is for matches with no real network. */
HostMaker lab_loader_maker(LabLoader *lab_loader);

/* Runs each peer in a confined process of its own, as grading does. */
HostMaker lab_loader_sandbox_maker(LabLoader *lab_loader);

/* The exit status for something that failed, and had this loader to build for it. */
Outcome lab_loader_explain_fault(const LabLoader *lab_loader);

#endif
