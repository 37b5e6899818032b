#include "grader/compile/cache.h"

#include "grader/os/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { KEEP_SECONDS = 3 * 60 * 60 };

Hash cache_course_key(const Home *home) {
    static const char *const parts[] = {"netlab", "libpeer.a"};
    Hash key = HASH_START;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        struct stat status = {0};
        stat(home_program_path(home, parts[i]).text, &status);
        key = hash_number(key, (uint64_t)status.st_mtime);
        key = hash_number(hash_number(key, (uint64_t)status.st_size), status.st_ino);
    }
    return key;
}

static bool add_text(Hash *key, const char *path, Problem *problem) {
    size_t size = 0;
    char *text = file_read(path, MAX_SOURCE_BYTES, &size, problem);
    if (text == NULL) {
        return false;
    }
    *key = hash_bytes(hash_text(*key, path), (const uint8_t *)text, size);
    /* Compilers read only encodings that keep ASCII as it is, and complain of every byte of others.
     */
    const bool is_wide =
        size >= 2 && (text[0] == '\0' || text[1] == '\0' || memcmp(text, "\xff\xfe", 2) == 0 ||
                      memcmp(text, "\xfe\xff", 2) == 0);
    free(text);
    return !is_wide ||
           problem_set(problem, "%s is saved as UTF-16 or UTF-32. Save it as UTF-8", path);
}

static bool add_headers(Hash *key, const char *folder, Problem *problem) {
    Listing headers;
    folder_list(folder, ".h", &headers);
    bool added = true;
    for (size_t i = 0; i < headers.count; i++) {
        added = add_text(key, headers.paths[i].text, problem) && added;
    }
    return added;
}

/* Lists each file under `top` that this one includes by a quoted name, unless it is listed. */
static void list_included(const char *path, const char *top, Listing *files) {
    static const char directive[] = "include";
    size_t size = 0;
    Problem ignored;
    char *text = file_read(path, MAX_SOURCE_BYTES, &size, &ignored);
    for (const char *at = text; at != NULL && (at = strstr(at, directive)) != NULL;) {
        at += strlen(directive);
        at += strspn(at, " \t");
        if (*at != '"' || files->count == MAX_LISTED) {
            continue;
        }
        const Path name = path_format("%.*s", (int)strcspn(at + 1, "\"\n"), at + 1);
        const Path file = path_join(path_parent(path).text, name.text);
        bool is_new = is_file(file.text) && tree_holds(top, file.text);
        for (size_t i = 0; is_new && i < files->count; i++) {
            is_new = !is_same_file(files->paths[i].text, file.text);
        }
        if (is_new) {
            files->paths[files->count++] = file;
        }
    }
    free(text);
}

static void add_included(Hash *key, const char *path, const char *top) {
    Listing files = {0};
    Problem ignored; /* the compiler will say */
    list_included(path, top, &files);
    for (size_t i = 0; i < files.count; i++) {
        add_text(key, files.paths[i].text, &ignored);
        list_included(files.paths[i].text, top, &files);
    }
}

bool cache_add_source(Hash *key, const char *path, Problem *problem) {
    const Path folder = path_parent(path);
    const Path above = path_parent(folder.text);
    Problem ignored; /* a bad header further off may well not be used */
    add_headers(key, above.text, &ignored);
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        add_headers(key, path_join(above.text, lab_get(lab)->folder).text, &ignored);
    }
    add_included(key, path, above.text);
    return add_text(key, path, problem) && add_headers(key, folder.text, problem);
}

Path cache_path(const Home *home, Hash key, const char *suffix) {
    return home_work_path(home, path_format("cache/%016" PRIx64 "%s", key, suffix).text);
}

bool cache_has(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
    return is_file(path);
}

bool cache_prepare(const Home *home, Problem *problem) {
    const Path folder = home_work_path(home, "cache");
    if (!folder_make(folder.text, problem)) {
        return false;
    }
    DIR *listing = access(folder.text, W_OK) == 0 ? opendir(folder.text) : NULL;
    if (listing == NULL) {
        return problem_set(problem, "cannot write in %s: %s", folder.text, strerror(errno));
    }
    const time_t now = time(NULL);
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        struct stat status;
        if (fstatat(dirfd(listing), entry->d_name, &status, 0) == 0 && entry->d_name[0] != '.' &&
            now - status.st_mtime > KEEP_SECONDS) {
            tree_remove(path_join(folder.text, entry->d_name).text);
        }
    }
    closedir(listing);
    return true;
}

Path cache_draft(const char *path) {
    return path_join(path_temporary(path).text, "draft");
}

/* An entry that another netlab made first is kept: a confined process may read that very file, and
 * not one that takes its name. Not every disk has links. */
bool cache_publish(const char *path, Problem *problem) {
    const Path draft = cache_draft(path);
    const bool is_named = link(draft.text, path) == 0 || errno == EEXIST ||
                          rename(draft.text, path) == 0 ||
                          problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    cache_discard(path);
    return is_named;
}

void cache_discard(const char *path) {
    tree_remove(path_temporary(path).text);
}
