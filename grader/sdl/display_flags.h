/* Turns the flags into the options of a display. */
#ifndef GRADER_SDL_DISPLAY_FLAGS_H
#define GRADER_SDL_DISPLAY_FLAGS_H

#include "app/display.h"
#include "grader/cli/options.h"

/* It is not yet open. */
Display display_from_flags(const Options *options);

#endif
