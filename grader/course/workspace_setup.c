#include "grader/course/workspace_setup.h"

#include "base/integers.h"
#include "grader/os/locks.h"
#include "grader/os/tree.h"

#include <string.h>
#include <unistd.h>

#define MARK_FILE ".netlab-workspace"

/* Another user's mark, in /tmp say, must not decide whose code is run. */
static bool is_marked(const char *folder) {
    struct stat status;
    return lstat(path_join(folder, MARK_FILE), &status) == 0 &&
           (status.st_uid == geteuid() || status.st_uid == 0);
}

const char *workspace_find_root(void) {
    const char *folder = path_absolute(".");
    while (!is_marked(folder)) {
        const char *parent = path_parent(folder);
        if (strcmp(parent, folder) == 0) {
            return NULL;
        }
        folder = parent;
    }
    return folder;
}

/* Whatever is there and is not a link is the student's, and stays. */
static bool repair_link(const char *target, const char *path, Problem *problem) {
    struct stat status;
    if (lstat(path, &status) == 0 && (!S_ISLNK(status.st_mode) || is_same_file(path, target))) {
        return true;
    }
    unlink(path);
    return folder_make(path_parent(path), problem) && link_make(target, path, problem);
}

bool workspace_link(const Home *home, const char *folder, Problem *problem) {
    static const char *const linked[] = {"common", "docs", "grader", "build/netlab"};
    bool works = true;
    for (size_t i = 0; works && i < COUNT_OF(linked); i++) {
        works = repair_link(path_absolute(home_path(home, linked[i])), path_join(folder, linked[i]),
                            problem);
    }
    return works;
}

static bool furnish(const Home *home, const char *folder, Problem *problem) {
    static const char mark[] = "netlab finds the top of your workspace by this file.\n";
    return tree_copy(home_path(home, "labs"), path_join(folder, "labs"), problem) &&
           tree_copy(home_path(home, "grader/assets/workspace"), folder, problem) &&
           file_copy(home_path(home, ".clang-format"), path_join(folder, ".clang-format"),
                     problem) &&
           workspace_link(home, folder, problem) &&
           file_write(path_join(folder, MARK_FILE), mark, strlen(mark), problem);
}

/* It is filled where it stands, since it may be a shell's current folder. */
bool workspace_init(const Home *home, const char *folder, Problem *problem) {
    const bool is_new = access(folder, F_OK) != 0;
    if (!is_new && !is_folder(folder)) {
        return problem_set(problem, "%.900s is a file; name a new or empty folder", folder);
    }
    if (!folder_make(folder, problem)) {
        return false;
    }
    folder_wait_for_turn(folder);
    if (!tree_is_bare(folder)) {
        return problem_set(problem, "%.900s is not empty; name a new or empty folder", folder);
    }
    if (furnish(home, folder, problem)) {
        return true;
    }
    tree_clear(folder);
    if (is_new) {
        rmdir(folder);
    }
    return false;
}
