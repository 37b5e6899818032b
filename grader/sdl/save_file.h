/* The file that `netlab serve --save` keeps a match in. */
#ifndef GRADER_SDL_SAVE_FILE_H
#define GRADER_SDL_SAVE_FILE_H

#include "app/session/session.h"
#include "grader/cli/options.h"
#include "netcode/save.h"
#include "sim/scenario.h"

typedef struct {
    const char *path;
    bool was_there;
    uint8_t bytes[SAVE_BYTES];
} SaveFile;

/* Reads the file if it is there, and then gives the scenario its rules. A file that is not a whole
 * save is refused, and left as it is. The caller frees the result. Returns NULL on failure. */
SaveFile *save_file_open(const Options *options, Scenario *scenario, Problem *problem);

/* Gives the server what was in the file, if there was one. */
bool save_file_load(SaveFile *file, Session *session, Problem *problem);

/* Replaces the file with the server's match. At every instant it holds one whole save. */
bool save_file_store(SaveFile *file, Session *session, Problem *problem);

#endif
