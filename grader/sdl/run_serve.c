/* netlab serve */
#include "grader/sdl/interrupt.h"
#include "grader/sdl/runs.h"
#include "grader/sdl/seat_report.h"
#include "grader/sdl/venue.h"

static void log_changes(const Standings *before, const Standings *now) {
    FOR_EACH_NODE (player, before->players ^ now->players) {
        if (players_has(now->players, player)) {
            fprintf(stderr, "Player %u has joined.\n", player);
        } else {
            fprintf(stderr, "Player %u has left.\n", player);
        }
    }
    if (now->match.phase == PHASE_PLAY && before->match.phase != PHASE_PLAY) {
        fprintf(stderr, "Round %u has begun.\n", now->match.round + 1U);
    } else if (now->match.phase == PHASE_VICTORY && before->match.phase != PHASE_VICTORY) {
        fprintf(stderr, "%s\n", seat_describe(now).text);
    }
}

static void serve(Seat *seat) {
    while (!seat_is_over(seat) && !interrupt_has_come()) {
        const Standings before = seat->logbook.now;
        seat_step(seat, TICK_US, (Controls){0});
        log_changes(&before, &seat->logbook.now);
    }
}

Outcome run_serve(const Home *home, const Options *options, Problem *problem) {
    Venue *venue = venue_plan(home, options, VENUE_SERVER, problem);
    if (venue == NULL) {
        return OUTCOME_BAD_INPUT;
    }
    Outcome outcome = OUTCOME_BAD_INPUT;
    if (!stage_has_server(venue->scenario.stage) && options_have(options, OPTION_ROUNDS)) {
        problem_set(problem,
                    "--rounds needs stage 3 or later: before that a server does not see the game");
    } else {
        interrupt_catch();
        outcome = venue_open(venue, options, problem);
    }
    if (outcome == OUTCOME_SUCCESS) {
        serve(&venue->seat);
        outcome = venue_report(venue, options, problem);
    }
    venue_close(venue);
    return outcome;
}
