/* Shows a recording, as the flags ask. With a scene, it has that scene's panes and meters. */
#ifndef GRADER_SDL_VIEWING_H
#define GRADER_SDL_VIEWING_H

#include "grader/cli/command.h"
#include "ui/demo/scenes.h"

Outcome view_recording(const char *path, const Scene *scene, const Options *options,
                       Problem *problem);

#endif
