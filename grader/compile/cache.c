#include "grader/compile/cache.h"

#include "grader/os/folder_list.h"
#include "grader/os/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { KEEP_SECONDS = 3 * 60 * 60, CLEAN_EVERY_SECONDS = 10 * 60 };

Hash cache_course_key(const Home *home) {
    static const char *const parts[] = {"netlab", "libpeer.a"};
    Hash key = HASH_START;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        struct stat status = {0};
        stat(home_program_path(home, parts[i]), &status);
        key = hash_number(key, (uint64_t)status.st_mtime);
        key = hash_number(hash_number(key, (uint64_t)status.st_size), status.st_ino);
    }
    return key;
}

/* An #include may name its file with a macro, so every header nearby counts, used or not. */
static void add_headers(Hash *key, const char *folder) {
    g_autoptr(GPtrArray) headers = folder_list(folder, ".h");
    for (guint i = 0; i < headers->len; i++) {
        const char *header = headers->pdata[i];
        size_t size = 0;
        Problem ignored;
        char *bytes = file_read(header, MAX_SOURCE_BYTES, &size, &ignored);
        *key =
            hash_bytes(hash_text(*key, header), (const uint8_t *)bytes, bytes != NULL ? size : 0);
        free(bytes);
    }
}

bool cache_add_source(Hash *key, const char *path, Problem *problem) {
    SourceSet set;
    const bool is_read = source_set_read(&set, path, NULL, problem);
    *key = hash_text(*key, path);
    for (const SourceFile *file = set.files; file < set.files + set.count; file++) {
        *key = hash_text(hash_text(*key, file->name), file->text != NULL ? file->text : "");
    }
    add_headers(key, path_parent(path));
    add_headers(key, set.root);
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        add_headers(key, path_join(set.root, lab_get(lab)->folder));
    }
    source_set_free(&set);
    return is_read;
}

const char *cache_path(const Home *home, Hash key, const char *suffix) {
    return home_work_path(home, text_format("cache/%016" PRIx64 "%s", key, suffix));
}

bool cache_has(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
    return is_file(path);
}

static bool is_older_than(const char *path, time_t seconds) {
    struct stat status;
    return stat(path, &status) == 0 && time(NULL) - status.st_mtime > seconds;
}

/* An afternoon of editing leaves thousands of entries, so they are not examined before every
 * compilation. The time of the last cleanup is that of a file. */
static void clean_up(const char *folder) {
    const char *stamp = path_join(folder, ".cleaned");
    if (is_file(stamp) && !is_older_than(stamp, CLEAN_EVERY_SECONDS)) {
        return;
    }
    file_write(stamp, "", 0, &(Problem){""});
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; names != NULL && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] != '.' && is_older_than(path, KEEP_SECONDS)) {
            tree_remove(path);
        }
    }
}

bool cache_prepare(const Home *home, Problem *problem) {
    const char *folder = home_work_path(home, "cache");
    if (!folder_make(folder, problem)) {
        return false;
    }
    if (access(folder, R_OK | W_OK) != 0) {
        return problem_set(problem, "cannot write in %s: %s", folder, strerror(errno));
    }
    clean_up(folder);
    return true;
}

const char *cache_temporary_path(const char *path) {
    return path_join(path_temporary(path), "unfinished");
}

/* An entry that another netlab made first is kept: a confined process may read that very file, and
 * not one that takes its name. Not every disk has links. */
bool cache_publish(const char *path, Problem *problem) {
    const char *temporary = cache_temporary_path(path);
    const bool is_named = link(temporary, path) == 0 || errno == EEXIST ||
                          rename(temporary, path) == 0 ||
                          problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    cache_discard(path);
    return is_named;
}

void cache_discard(const char *path) {
    tree_remove(path_temporary(path));
}
