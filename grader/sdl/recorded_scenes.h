/* A scene as a recording, which stands in for its demo in a copy of the course with no reference.
 */
#ifndef GRADER_SDL_RECORDED_SCENES_H
#define GRADER_SDL_RECORDED_SCENES_H

#include "grader/sdl/lab_loader.h"
#include "ui/demo/scenes.h"

/* Saves it from its start until a little after its fault. */
Outcome scene_record(LabLoader *lab_loader, const Scene *scene, const Options *options,
                     Problem *problem);

/* Shows the one that `release` saved. `scene` may be NULL. */
Outcome scene_show_recorded(const Home *home, const Scene *scene, const Options *options,
                            Problem *problem);

#endif
