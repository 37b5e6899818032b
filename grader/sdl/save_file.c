#include "grader/sdl/save_file.h"

#include "app/session/udp_session.h"
#include "grader/os/files.h"
#include "netcode/stages/10-big-worlds/transfer_section.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool read_save(SaveFile *file, Rules *rules, Problem *problem) {
    size_t size = 0;
    char *bytes = file_read(file->path, 2 * (size_t)SAVE_BYTES, &size, problem);
    if (bytes == NULL) {
        return false;
    }
    SaveHead head;
    Problem why;
    const bool is_whole = save_read_head((const uint8_t *)bytes, size, &head, &why);
    if (is_whole) {
        memcpy(file->bytes, bytes, SAVE_BYTES);
        *rules = head.rules;
    }
    free(bytes);
    return is_whole || problem_set(problem, "cannot load %.600s: %.300s", file->path, why.text);
}

SaveFile *save_file_open(const Options *options, Scenario *scenario, Problem *problem) {
    SaveFile *file = calloc(1, sizeof *file);
    if (file == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    file->path = options->texts[OPTION_SAVE];
    file->was_there = access(file->path, F_OK) == 0;
    if (file->was_there && options_have_any(options, OPTIONS(OPTION_SIDES, OPTION_SCORE_LIMIT))) {
        problem_set(
            problem,
            "%.600s has rules of its own; leave out --mode and --score-limit, or name a new file",
            file->path);
    } else if (!file->was_there || read_save(file, &scenario->rules, problem)) {
        return file;
    }
    free(file);
    return NULL;
}

bool save_file_load(SaveFile *file, Session *session, Problem *problem) {
    return !file->was_there ||
           udp_session_run_storage_request(session, STORAGE_LOAD, file->bytes, problem);
}

/* The bytes come from the process that runs lab code, which may have damaged them. */
static bool would_load(const SaveFile *file, Problem *problem) {
    SaveHead head;
    Problem why;
    return save_read_head(file->bytes, SAVE_BYTES, &head, &why) ||
           problem_set(problem, "the server made a save that would not load: %.300s", why.text);
}

/* It is on the disk before it takes the old one's name, so a power cut cannot leave half of it. */
bool save_file_store(SaveFile *file, Session *session, Problem *problem) {
    AtomicFile atomic;
    if (!udp_session_run_storage_request(session, STORAGE_SAVE, file->bytes, problem) ||
        !would_load(file, problem) || !atomic_file_open(&atomic, file->path, problem)) {
        return false;
    }
    if (fwrite(file->bytes, 1, SAVE_BYTES, atomic.file) != SAVE_BYTES || fflush(atomic.file) != 0 ||
        fsync(fileno(atomic.file)) != 0) {
        problem_set(problem, "cannot write %.600s: %s", file->path, strerror(errno));
        atomic_file_discard(&atomic);
        return false;
    }
    return atomic_file_commit(&atomic, problem);
}
