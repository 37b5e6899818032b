#define _DEFAULT_SOURCE /* NOLINT: for the BSD types in fts.h */
#include "grader/os/tree.h"

#include "grader/os/folder_list.h"

#include <errno.h>
#include <fts.h>
#include <ftw.h>
#include <string.h>

static int compare_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool tree_walk(const char *folder, TreeVisitor visit, void *context, Problem *problem) {
    FTS *walk =
        fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, compare_names);
    bool goes_on =
        walk != NULL || problem_set(problem, "cannot read %.900s: %s", folder, strerror(errno));
    for (FTSENT *entry = NULL; goes_on && (entry = fts_read(walk)) != NULL;) {
        const int kind = entry->fts_info;
        const bool is_top = entry->fts_level == FTS_ROOTLEVEL;
        const char *below = is_top ? "." : entry->fts_path + strlen(folder);
        const char *relative = text_keep(below + strspn(below, "/"));
        const bool is_unreadable = kind == FTS_DNR || kind == FTS_NS || kind == FTS_ERR;
        if (is_unreadable && is_top) {
            goes_on =
                problem_set(problem, "cannot read %.900s: %s", folder, strerror(entry->fts_errno));
        } else if (is_unreadable || (kind == FTS_D && entry->fts_level >= TREE_MAX_DEPTH)) {
            fts_set(walk, entry, FTS_SKIP);
            goes_on = visit(context, relative, NULL, problem);
        } else if (kind != FTS_D && kind != FTS_DP) {
            goes_on = visit(context, relative, entry->fts_statp, problem);
        }
    }
    if (walk != NULL) {
        fts_close(walk);
    }
    return goes_on;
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
    return file_copy(path_join(copy->from, relative), path_join(copy->to, relative), problem);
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
    tree_remove(text_format("%s/.", folder));
}

bool tree_is_bare(const char *folder) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    return names != NULL && names->len == 0;
}

bool tree_is_empty(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT;
    }
    g_autoptr(GPtrArray) names = folder_names(path);
    bool is_empty = names != NULL;
    for (guint i = 0; is_empty && i < names->len; i++) {
        is_empty = text_starts(names->pdata[i], ".");
    }
    return is_empty;
}

bool tree_holds(const char *folder, const char *path) {
    const char *place = path;
    while (!is_folder(place) && strcmp(place, ".") != 0) {
        place = path_parent(place);
    }
    while (is_folder(place) && !is_same_file(place, folder) && !is_same_file(place, "/")) {
        place = path_join(place, "..");
    }
    return is_same_file(place, folder);
}
