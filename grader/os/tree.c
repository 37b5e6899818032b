#include "grader/os/tree.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *folder;
    TreeVisitor visit;
    void *context;
    Problem *problem;
} Walk;

static int is_entry(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool walk_entry(const Walk *walk, const char *relative, int depth) {
    const Path path = path_join(walk->folder, relative);
    struct stat status;
    const bool is_there = lstat(path.text, &status) == 0;
    if (is_there && !S_ISDIR(status.st_mode)) {
        return walk->visit(walk->context, relative, &status, walk->problem);
    }
    struct dirent **entries = NULL;
    const int count =
        is_there && depth < TREE_MAX_DEPTH ? scandir(path.text, &entries, is_entry, by_bytes) : -1;
    if (count < 0 && depth == 0) {
        return problem_set(walk->problem, "cannot read %.900s: %s", walk->folder, strerror(errno));
    }
    bool goes_on = count >= 0 || walk->visit(walk->context, relative, NULL, walk->problem);
    for (int i = 0; i < count; i++) {
        const Path inner = path_join(relative, entries[i]->d_name);
        const bool fits =
            inner.text[0] != '\0' && path_join(walk->folder, inner.text).text[0] != '\0';
        goes_on = goes_on && (fits ? walk_entry(walk, inner.text, depth + 1)
                                   : walk->visit(walk->context, relative, NULL, walk->problem));
        free(entries[i]);
    }
    free(entries);
    return goes_on;
}

bool tree_walk(const char *folder, TreeVisitor visit, void *context, Problem *problem) {
    return walk_entry(&(Walk){folder, visit, context, problem}, ".", 0);
}

typedef struct {
    const char *from, *to;
} Copy;

static bool copy_file(void *context, const char *relative, const struct stat *status,
                      Problem *problem) {
    const Copy *copy = context;
    if (status != NULL && !S_ISREG(status->st_mode)) {
        return true;
    }
    return file_copy(path_join(copy->from, relative).text, path_join(copy->to, relative).text,
                     problem);
}

bool tree_copy(const char *from, const char *to, Problem *problem) {
    return tree_walk(from, copy_file, &(Copy){from, to}, problem);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void tree_remove(const char *path) {
    nftw(path, remove_entry, TREE_MAX_DEPTH, FTW_DEPTH | FTW_PHYS);
}

/* No system removes a folder by the name ".". */
void tree_clear(const char *folder) {
    tree_remove(path_format("%s/.", folder).text);
}

/* Returns false if the folder cannot be read. */
static bool has_none(const char *path, int (*is_wanted)(const struct dirent *)) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return false;
    }
    const struct dirent *entry = readdir(folder);
    while (entry != NULL && !is_wanted(entry)) {
        entry = readdir(folder);
    }
    const bool is_empty = entry == NULL;
    closedir(folder);
    return is_empty;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

bool tree_is_bare(const char *folder) {
    return has_none(folder, is_entry);
}

bool tree_is_empty(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 ? errno == ENOENT : has_none(path, is_visible);
}

bool tree_holds(const char *folder, const char *path) {
    Path place = path_of(path);
    while (!is_folder(place.text) && strcmp(place.text, ".") != 0) {
        place = path_parent(place.text);
    }
    while (is_folder(place.text) && !is_same_file(place.text, folder) &&
           !is_same_file(place.text, "/")) {
        place = path_join(place.text, "..");
    }
    return is_same_file(place.text, folder);
}
