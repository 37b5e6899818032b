#include "app/play.h"

#include "app/interrupt.h"
#include "net/udp/secret.h"

#include <fcntl.h>
#include <unistd.h>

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

bool play_as_person(Game *game, Display *display, Problem *problem) {
    const App app = game_app(game);
    game->sound = open_sound_quietly();
    const bool shown = display_show(display, &app, problem);
    sound_close(game->sound);
    return shown;
}

bool play_as_bot(Game *game, Display *display, uint64_t seed, Problem *problem) {
    const bool is_alone = game->player_session->session->invitation == NULL;
    Bot bot = bot_start(random_stream(is_alone ? seed : secret_random(), 0));
    const App app = game_app(game);
    if (display->options.keys != NULL && !app_press(&app, display->options.keys, problem)) {
        return false;
    }
    game->bot = &bot;
    interrupt_catch();
    while (!player_session_is_over(game->player_session) && !interrupt_has_come()) {
        app.advance(game, TICK_US);
    }
    game->bot = NULL;
    return display_save_screenshot(display, &app, problem);
}
