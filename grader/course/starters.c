#include "grader/course/starters.h"

#include "text/encoding.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *starter_path(const Home *home, ModuleId id) {
    return sources_module_file(path_join(home_labs(home), ".fresh"), "", id);
}

static char *read_starter(const Home *home, ModuleId id, size_t *size, Problem *problem) {
    return file_read(starter_path(home, id), MAX_SOURCE_BYTES, size, problem);
}

/* Git or an editor on Windows changes line ends, or adds a byte-order mark, and that is no edit. */
static bool is_same_text(const char *a, const char *b) {
    b = encoding_past_mark(b);
    for (;; a++, b++) {
        a += *a == '\r';
        b += *b == '\r';
        if (*a != *b || *a == '\0') {
            return *a == *b;
        }
    }
}

static bool is_edited(const Home *home, const char *path, ModuleId module) {
    size_t starter_size = 0;
    size_t size = 0;
    Problem ignored;
    char *starter = read_starter(home, module, &starter_size, &ignored);
    char *text = file_read(path, MAX_SOURCE_BYTES, &size, &ignored);
    const bool is_same =
        starter != NULL && text != NULL && strlen(text) == size && is_same_text(starter, text);
    free(starter);
    free(text);
    return is_file(path) && !is_same;
}

bool starters_are_edited(const Home *home, const Sources *sources, ModuleSet modules) {
    for (ModuleId module = 0; module < MODULE_COUNT; module++) {
        if ((modules & MODULE(module)) != 0 && is_edited(home, sources->files[module], module)) {
            return true;
        }
    }
    return false;
}

static bool set_aside(const char *path, const char **kept, Problem *problem) {
    unsigned number = 1;
    do {
        *kept = text_format("%s.old-%u", path, number++);
    } while (access(*kept, F_OK) == 0);
    return rename(path, *kept) == 0 ||
           problem_set(problem, "cannot rename %.900s: %s", path, strerror(errno));
}

/* The starter is safely on the disk before the student's file is touched. */
static bool replace(const char *path, const char *starter, size_t size, bool has_work,
                    const char **kept, Problem *problem) {
    AtomicFile atomic;
    if (!folder_make(path_parent(path), problem) || !atomic_file_open(&atomic, path, problem)) {
        return false;
    }
    fwrite(starter, 1, size, atomic.file);
    if (!atomic_file_flush(&atomic, problem) || (has_work && !set_aside(path, kept, problem))) {
        atomic_file_discard(&atomic);
        return false;
    }
    return atomic_file_commit(&atomic, problem);
}

bool starter_restore(const Home *home, const Sources *sources, ModuleId module, const char **kept,
                     Problem *problem) {
    const char *path = sources->files[module];
    size_t size = 0;
    char *starter = read_starter(home, module, &size, problem);
    *kept = NULL;
    const bool restored = starter != NULL && replace(path, starter, size,
                                                     is_edited(home, path, module), kept, problem);
    free(starter);
    return restored;
}
