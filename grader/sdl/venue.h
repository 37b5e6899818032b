/* Turns the flags of `play` and `serve` into a session. */
#ifndef GRADER_SDL_VENUE_H
#define GRADER_SDL_VENUE_H

#include "grader/sdl/workshop.h"
#include "net/real/join_code.h"
#include "sim/live/seat.h"
#include "sim/scenario.h"

typedef enum { VENUE_PRACTICE, VENUE_HOST, VENUE_GUEST, VENUE_SERVER } VenueKind;

typedef struct {
    VenueKind kind;
    JoinCode code; /* as --code gives it */
    Spec *network;
    Scenario scenario;
    Workshop *workshop;
    Seat seat;
} Venue;

/* Reads the flags, and opens nothing yet. Returns NULL on failure. */
Venue *venue_plan(const Home *home, const Options *options, VenueKind kind, Problem *problem);

/* Builds the code, and joins or starts the match. */
Outcome venue_open(Venue *venue, const Options *options, Problem *problem);

/* For a host or a server that is open: says on standard error how to join it. */
void venue_invite(const Venue *venue, const Options *options);

/* If the session has failed, words why. Otherwise prints what it saw. */
Outcome venue_report(const Venue *venue, const Options *options, Problem *problem);

void venue_close(Venue *venue);

#endif
