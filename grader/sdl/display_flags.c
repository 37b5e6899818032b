#include "grader/sdl/display_flags.h"

#include "grader/os/files.h"
#include "grader/os/system.h"
#include "grader/output/terminal.h"
#include "ui/draw/picture.h"

#include <inttypes.h>
#include <stdlib.h>

static bool save(const Canvas *canvas, const char *path, Problem *problem) {
    AtomicFile atomic;
    if (!atomic_file_open(&atomic, path, problem)) {
        return false;
    }
    if (!picture_write(canvas, atomic.file, problem)) {
        atomic_file_discard(&atomic);
        return false;
    }
    return atomic_file_commit(&atomic, problem);
}

static bool save_numbered(const Canvas *canvas, const char *folder, int digits, int64_t number,
                          int64_t count, Problem *problem) {
    terminal_progress("picture %" PRId64 " of %" PRId64, number, count);
    const bool saved =
        folder_make(folder, problem) &&
        save(canvas, path_join(folder, text_format("%0*" PRId64 ".png", digits, number)), problem);
    if (!saved || number == count) {
        terminal_progress_end();
    }
    return saved;
}

Display display_from_flags(const Options *options) {
    return (Display){.options = {
                         .screenshot = options->texts[OPTION_SCREENSHOT],
                         .frames_folder = options->texts[OPTION_FRAMES],
                         .slides_folder = options->texts[OPTION_SLIDES],
                         .writer = {save, save_numbered},
                         .keys = options->texts[OPTION_PRESS],
                         .stay_us = options->numbers[OPTION_STAY],
                         .is_fullscreen = options_have(options, OPTION_FULLSCREEN),
                         .has_screen = system_has_display() || getenv("SDL_VIDEODRIVER") != NULL,
                     }};
}
