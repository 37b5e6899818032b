/* netlab play */
#include "grader/sdl/interrupt.h"
#include "grader/sdl/outlet.h"
#include "grader/sdl/runs.h"
#include "grader/sdl/venue.h"
#include "net/real/secret.h"
#include "ui/play/game.h"

#include <fcntl.h>
#include <unistd.h>

static bool let_bot_play(Game *game, Outlet *outlet, const Options *options, Problem *problem) {
    const bool is_alone = game->seat->session->invitation == NULL;
    const char *keys = options->texts[OPTION_PRESS];
    const char *screenshot = options->texts[OPTION_SCREENSHOT];
    Bot bot = bot_start(
        random_stream(is_alone ? (uint64_t)options->numbers[OPTION_SEED] : secret_random(), 0));
    const App app = game_app(game);
    if (keys != NULL && !app_press(&app, keys, problem)) {
        return false;
    }
    game->bot = &bot;
    interrupt_catch();
    while (!seat_is_over(game->seat) && !interrupt_has_come()) {
        app.advance(game, TICK_US);
    }
    game->bot = NULL;
    return screenshot == NULL || outlet_save(outlet, &app, screenshot, problem);
}

/* Where there is no sound card, ALSA prints a page about it. One line is enough. */
static Sound *open_sound_quietly(void) {
    const int real = dup(STDERR_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    Sound *sound = sound_open();
    dup2(real, STDERR_FILENO);
    close(real);
    close(nowhere);
    if (sound == NULL) {
        fprintf(stderr, "There is no sound device, so the game is silent.\n");
    }
    return sound;
}

static bool let_person_play(Game *game, Outlet *outlet, const Options *options, Problem *problem) {
    const App app = game_app(game);
    game->sound = open_sound_quietly();
    const bool shown = outlet_show(outlet, &app, options, problem);
    sound_close(game->sound);
    return shown;
}

/* The window comes first, so that nobody takes a seat that they cannot use. */
static Outcome play_at(Venue *venue, Outlet *outlet, const Options *options, Problem *problem) {
    const bool is_bot = options_have(options, OPTION_BOT);
    if (!is_bot && options_have(options, OPTION_SCREENSHOT)) {
        problem_set(problem, "--screenshot opens no window, so it needs --bot to play");
        return OUTCOME_BAD_INPUT;
    }
    if ((!is_bot || outlet_wants_files(options)) && !outlet_open(outlet, options, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    const Outcome outcome = venue_open(venue, options, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    if (venue->kind == VENUE_HOST) {
        venue_invite(venue, options);
    }
    Game game = {.seat = &venue->seat,
                 .whose = venue->workshop->whose.text,
                 .is_muted = options_have(options, OPTION_MUTE)};
    return (is_bot ? let_bot_play : let_person_play)(&game, outlet, options, problem)
               ? venue_report(venue, options, problem)
               : OUTCOME_BAD_INPUT;
}

Outcome run_play(const Home *home, const Options *options, Problem *problem) {
    const VenueKind unless_joining =
        options_have(options, OPTION_HOSTING) ? VENUE_HOST : VENUE_PRACTICE;
    Venue *venue = venue_plan(
        home, options, options_have(options, OPTION_JOIN) ? VENUE_GUEST : unless_joining, problem);
    if (venue == NULL) {
        return OUTCOME_BAD_INPUT;
    }
    Outlet outlet = {0};
    const Outcome outcome = play_at(venue, &outlet, options, problem);
    venue_close(venue);
    outlet_close(&outlet);
    return outcome;
}
