/* netlab play */
#include "grader/sdl/interrupt.h"
#include "grader/sdl/render_target.h"
#include "grader/sdl/runs.h"
#include "grader/sdl/session_setup.h"
#include "net/udp/secret.h"
#include "ui/play/game.h"

#include <fcntl.h>
#include <unistd.h>

static bool let_bot_play(Game *game, RenderTarget *render_target, const Options *options,
                         Problem *problem) {
    const bool is_alone = game->player_session->session->invitation == NULL;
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
    while (!player_session_is_over(game->player_session) && !interrupt_has_come()) {
        app.advance(game, TICK_US);
    }
    game->bot = NULL;
    return screenshot == NULL || render_target_save(render_target, &app, screenshot, problem);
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

static bool let_person_play(Game *game, RenderTarget *render_target, const Options *options,
                            Problem *problem) {
    const App app = game_app(game);
    game->sound = open_sound_quietly();
    const bool shown = render_target_show(render_target, &app, options, problem);
    sound_close(game->sound);
    return shown;
}

/* The window comes first, so that nobody takes a seat that they cannot use. */
static Outcome play_at(SessionSetup *session_setup, RenderTarget *render_target,
                       const Options *options, Problem *problem) {
    const bool is_bot = options_have(options, OPTION_BOT);
    if (!is_bot && options_have(options, OPTION_SCREENSHOT)) {
        problem_set(problem, "--screenshot opens no window, so it needs --bot to play");
        return OUTCOME_BAD_INPUT;
    }
    if ((!is_bot || render_target_wants_files(options)) &&
        !render_target_open(render_target, options, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    const Outcome outcome = session_setup_open(session_setup, options, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    if (session_setup->kind == SESSION_SETUP_HOST) {
        session_setup_invite(session_setup, options);
    }
    Game game = {.player_session = &session_setup->player_session,
                 .whose = session_setup->lab_loader->whose,
                 .is_muted = options_have(options, OPTION_MUTE)};
    return (is_bot ? let_bot_play : let_person_play)(&game, render_target, options, problem)
               ? session_setup_report(session_setup, options, problem)
               : OUTCOME_BAD_INPUT;
}

Outcome run_play(const Home *home, const Options *options, Problem *problem) {
    const SessionSetupKind unless_joining =
        options_have(options, OPTION_HOSTING) ? SESSION_SETUP_HOST : SESSION_SETUP_LOCAL_SESSION;
    SessionSetup *session_setup = session_setup_plan(
        home, options, options_have(options, OPTION_JOIN) ? SESSION_SETUP_GUEST : unless_joining,
        problem);
    if (session_setup == NULL) {
        return OUTCOME_BAD_INPUT;
    }
    RenderTarget render_target = {0};
    const Outcome outcome = play_at(session_setup, &render_target, options, problem);
    session_setup_close(session_setup);
    render_target_close(&render_target);
    return outcome;
}
