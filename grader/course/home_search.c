#include "grader/course/home_search.h"

#include "grader/course/workspace_setup.h"
#include "grader/os/system.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

/* scripts/install.sh writes it. */
#define INSTALLED_LIST "installed.txt"

static const char *shortened(const char *folder) {
    return folder != NULL && is_same_file(folder, ".") ? "." : folder;
}

/* The XDG rules say to ignore a path that is not absolute. */
static bool find_users_cache(const char **folder, Problem *problem) {
    const char *cache = getenv("XDG_CACHE_HOME");
    if (cache != NULL && cache[0] == '/') {
        *folder = path_join(cache, "netlab");
        return true;
    }
    const char *top = getenv("HOME");
    if (top == NULL || top[0] != '/') {
        const struct passwd *user = getpwuid(getuid());
        top = user != NULL ? user->pw_dir : NULL;
    }
    if (top == NULL) {
        return problem_set(problem, "there is no folder for the cache; set HOME or XDG_CACHE_HOME");
    }
    *folder = path_join(top, ".cache/netlab");
    return true;
}

static bool find_workspace(Home *home, Problem *problem) {
    home->own = shortened(workspace_find_root());
    if (!home_has_labs(home)) {
        return find_users_cache(&home->build, problem);
    }
    home->build = path_join(home->own, "build");
    Problem ignored; /* netlab itself needs none of the links */
    workspace_link(home, home->own, &ignored);
    return true;
}

bool home_find(Home *home, Problem *problem) {
    const char *program = system_own_path();
    if (program == NULL) {
        return problem_set(problem, "cannot find where netlab itself is");
    }
    const char *programs = path_parent(program);
    home->root = shortened(path_parent(programs));
    home->programs = home_path(home, path_name(programs));
    if (!is_folder(home_path(home, "common"))) {
        return problem_set(problem, "%s must stay in the course's build folder, beside common/",
                           program);
    }
    home->own = home->root;
    home->build = home->programs;
    home->is_installed = is_file(home_program_path(home, INSTALLED_LIST));
    const bool is_found = !home->is_installed || find_workspace(home, problem);
    home->work = home->build;
    return is_found;
}
