#include "grader/os/files.h"

#include "base/hash.h"
#include "grader/os/interruption.h"

#include <dirent.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Path path_format(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= PATH_BYTES) {
        path.text[0] = '\0';
    }
    return path;
}

Path path_of(const char *path) {
    return path_format("%s", path);
}

Path path_join(const char *folder, const char *name) {
    const size_t length = strlen(folder);
    if (strcmp(folder, ".") == 0) {
        return path_of(name);
    }
    return path_format("%s%s%s", folder, length > 0 && folder[length - 1] == '/' ? "" : "/", name);
}

Path path_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    if (slash == NULL) {
        return path_format(".");
    }
    return path_format("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

Path path_absolute(const char *path) {
    Path here = {""};
    Path whole = path[0] == '/' || getcwd(here.text, sizeof here.text) == NULL
                     ? path_of(path)
                     : path_join(here.text, path);
    for (size_t length = strlen(whole.text);
         length > 1 &&
         (whole.text[length - 1] == '/' || strcmp(&whole.text[length - 2], "/.") == 0);) {
        whole.text[--length] = '\0';
    }
    return whole;
}

Path path_temporary(const char *path) {
    char machine[256] = ""; /* since several may share a disk */
    gethostname(machine, sizeof machine - 1);
    return path_format("%s.%04x-%ld.tmp", path, (unsigned)(hash_text(HASH_START, machine) & 0xffff),
                       (long)getpid());
}

bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool folder_make(const char *path, Problem *problem) {
    for (const char *end = path; *end != '\0' && !is_folder(path);) {
        end += 1 + strcspn(end + 1, "/");
        const Path part = path_format("%.*s", (int)(end - path), path);
        const int error = mkdir(part.text, S_IRWXU | S_IRWXG | S_IRWXO) == 0 ? 0 : errno;
        if (error != 0 && !is_folder(part.text)) {
            problem_set(problem, "cannot make the folder %s: %s", part.text, strerror(error));
            errno = error;
            return false;
        }
    }
    return true;
}

bool link_make(const char *target, const char *path, Problem *problem) {
    return symlink(target, path) == 0 ||
           problem_set(problem, "cannot make the link %.900s: %s", path, strerror(errno));
}

void folder_list(const char *folder, const char *suffix, Listing *listing) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    listing->count = 0;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const size_t length = strlen(name);
        if (name[0] != '.' && length > strlen(suffix) && listing->count < MAX_LISTED &&
            strcmp(name + length - strlen(suffix), suffix) == 0) {
            listing->paths[listing->count] = path_join(folder, name);
            listing->count += is_file(listing->paths[listing->count].text);
        }
        free(entries[i]);
    }
    free(entries);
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
    atomic->path = path_of(path);
    atomic->temporary = path_temporary(path);
    interruption_add_file(atomic->temporary.text);
    atomic->file = fopen(atomic->temporary.text, "wb");
    if (atomic->file == NULL) {
        interruption_drop_file(atomic->temporary.text);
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
           problem_set(problem, "cannot write %s: %s", atomic->path.text,
                       error != 0 ? strerror(error) : "the disk was full, or failed");
}

bool atomic_file_commit(AtomicFile *atomic, Problem *problem) {
    if (!atomic_file_flush(atomic, problem)) {
        atomic_file_discard(atomic);
        return false;
    }
    const bool is_named =
        fclose(atomic->file) == 0 && rename(atomic->temporary.text, atomic->path.text) == 0;
    if (!is_named) {
        problem_set(problem, "cannot write %s: %s", atomic->path.text, strerror(errno));
        remove(atomic->temporary.text);
    }
    interruption_drop_file(atomic->temporary.text);
    return is_named;
}

void atomic_file_discard(AtomicFile *atomic) {
    fclose(atomic->file);
    remove(atomic->temporary.text);
    interruption_drop_file(atomic->temporary.text);
}

bool file_write(const char *path, const void *bytes, size_t size, Problem *problem) {
    AtomicFile atomic = {0};
    if (!folder_make(path_parent(path).text, problem) ||
        !atomic_file_open(&atomic, path, problem)) {
        return false;
    }
    fwrite(bytes, 1, size, atomic.file);
    return atomic_file_commit(&atomic, problem);
}

bool file_copy(const char *from, const char *to, Problem *problem) {
    AtomicFile atomic = {0};
    if (!folder_make(path_parent(to).text, problem) || !atomic_file_open(&atomic, to, problem)) {
        return false;
    }
    if (!file_copy_to(from, atomic.file)) {
        problem_set(problem, "cannot read %s: %s", from, strerror(errno));
        atomic_file_discard(&atomic);
        return false;
    }
    return atomic_file_commit(&atomic, problem);
}
