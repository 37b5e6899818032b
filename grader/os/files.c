#include "grader/os/files.h"

#include "base/hash.h"
#include "grader/os/interruption.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_join(const char *folder, const char *name) {
    return strcmp(folder, ".") == 0 ? text_keep(name)
                                    : text_take(g_build_filename(folder, name, NULL));
}

const char *path_parent(const char *path) {
    return text_take(g_path_get_dirname(path));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

/* g_canonicalize_filename would also remove "link/..", which can lead to another place. */
const char *path_absolute(const char *path) {
    char here[PATH_MAX];
    const bool is_kept = path[0] == '/' || getcwd(here, sizeof here) == NULL;
    const char *whole = is_kept ? text_keep(path) : path_join(here, path);
    while (strcmp(whole, "/") != 0 && (text_ends(whole, "/") || text_ends(whole, "/."))) {
        whole = path_parent(whole);
    }
    return whole;
}

const char *path_temporary(const char *path) {
    const Hash machine = hash_text(HASH_START, g_get_host_name()); /* several may share a disk */
    return text_format("%s.%04x-%ld.tmp", path, (unsigned)(machine & 0xffff), (long)getpid());
}

bool is_file(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool folder_make(const char *path, Problem *problem) {
    if (g_mkdir_with_parents(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0) {
        return true;
    }
    const int error = errno;
    problem_set(problem, "cannot make the folder %.900s: %s", path, strerror(error));
    errno = error;
    return false;
}

bool link_make(const char *target, const char *path, Problem *problem) {
    return symlink(target, path) == 0 ||
           problem_set(problem, "cannot make the link %.900s: %s", path, strerror(errno));
}

char *file_read(const char *path, size_t max_size, size_t *size, Problem *problem) {
    FILE *file = fopen(path, "rb");
    char *text = file != NULL ? malloc(max_size + 1) : NULL;
    *size = text != NULL ? fread(text, 1, max_size + 1, file) : 0;
    bool ok = false;
    if (text == NULL || ferror(file)) {
        problem_set(problem, "cannot read %s: %s", path, strerror(errno));
    } else if (*size > max_size) {
        problem_set(problem, "%s is over the limit of %zu KB", path, max_size / 1024);
    } else {
        text[*size] = '\0';
        ok = true;
    }
    if (file != NULL) {
        fclose(file);
    }
    if (!ok) {
        free(text);
        return NULL;
    }
    return text;
}

bool file_copy_to(const char *path, FILE *to) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return false;
    }
    char bytes[BUFSIZ];
    for (size_t got = 0; (got = fread(bytes, 1, sizeof bytes, file)) > 0;) {
        fwrite(bytes, 1, got, to);
    }
    const bool was_read = !ferror(file);
    fclose(file);
    return was_read;
}

bool atomic_file_open(AtomicFile *atomic, const char *path, Problem *problem) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return problem_set(problem, "cannot write %s: it is not an ordinary file", path);
    }
    atomic->path = text_keep(path);
    atomic->temporary = path_temporary(path);
    interruption_add_file(atomic->temporary);
    atomic->file = fopen(atomic->temporary, "wb");
    if (atomic->file == NULL) {
        interruption_drop_file(atomic->temporary);
        return problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    }
    return true;
}

/* A stream remembers that a write failed, but not why. One more byte finds that out. */
bool atomic_file_flush(AtomicFile *atomic, Problem *problem) {
    const bool has_failed = ferror(atomic->file);
    if (has_failed) {
        fputc('\0', atomic->file);
    }
    const int error = fflush(atomic->file) != 0 ? errno : 0;
    return (error == 0 && !has_failed) ||
           problem_set(problem, "cannot write %s: %s", atomic->path,
                       error != 0 ? strerror(error) : "the disk was full, or failed");
}

bool atomic_file_commit(AtomicFile *atomic, Problem *problem) {
    if (!atomic_file_flush(atomic, problem)) {
        atomic_file_discard(atomic);
        return false;
    }
    const bool is_named = fclose(atomic->file) == 0 && rename(atomic->temporary, atomic->path) == 0;
    if (!is_named) {
        problem_set(problem, "cannot write %s: %s", atomic->path, strerror(errno));
        remove(atomic->temporary);
    }
    interruption_drop_file(atomic->temporary);
    return is_named;
}

void atomic_file_discard(AtomicFile *atomic) {
    fclose(atomic->file);
    remove(atomic->temporary);
    interruption_drop_file(atomic->temporary);
}

bool file_write(const char *path, const void *bytes, size_t size, Problem *problem) {
    AtomicFile atomic = {0};
    if (!folder_make(path_parent(path), problem) || !atomic_file_open(&atomic, path, problem)) {
        return false;
    }
    fwrite(bytes, 1, size, atomic.file);
    return atomic_file_commit(&atomic, problem);
}

bool file_copy(const char *from, const char *to, Problem *problem) {
    AtomicFile atomic = {0};
    if (!folder_make(path_parent(to), problem) || !atomic_file_open(&atomic, to, problem)) {
        return false;
    }
    if (!file_copy_to(from, atomic.file)) {
        problem_set(problem, "cannot read %s: %s", from, strerror(errno));
        atomic_file_discard(&atomic);
        return false;
    }
    return atomic_file_commit(&atomic, problem);
}
