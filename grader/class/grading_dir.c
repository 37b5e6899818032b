#include "grader/class/grading_dir.h"

#include "base/integers.h"
#include "grader/course/labs.h"
#include "grader/os/tree.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool grading_dir_enter(const Home *home, const char *folder, Home *in_grading_dir,
                       Problem *problem) {
    static const char *const shared[] = {"common", "grader", "solutions"};
    if (!folder_make(path_join(folder, "labs"), problem)) {
        return false;
    }
    if (chdir(folder) != 0) {
        return problem_set(problem, "cannot enter %.900s: %s", folder, strerror(errno));
    }
    *in_grading_dir =
        (Home){.root = ".", .programs = "build", .own = ".", .build = "shared", .work = "work"};
    bool is_made = link_make(home->programs, in_grading_dir->programs, problem) &&
                   link_make(home->build, in_grading_dir->build, problem);
    for (size_t i = 0; is_made && i < COUNT_OF(shared); i++) {
        is_made = link_make(home_path(home, shared[i]), shared[i], problem);
    }
    return is_made;
}

bool grading_dir_add_tests(const Home *home, uint8_t lab, Problem *problem) {
    return link_make(home_tests_path(home, lab), text_format("labs/%s/tests", lab_get(lab)->folder),
                     problem);
}

LockEnd grading_dirs_lock(const Home *home, const char *out, const char **folder,
                          Problem *problem) {
    const char *top;
    const LockEnd end = job_lock_take(home, "grading", out, &top, problem);
    if (end == LOCK_TAKEN) {
        *folder = path_join(top, "in-use");
        tree_remove(*folder);
    }
    return end;
}
