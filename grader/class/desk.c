#include "grader/class/desk.h"

#include "base/hash.h"
#include "base/integers.h"
#include "grader/course/labs.h"
#include "grader/os/tree.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static bool link_to(const char *target, const char *name, Problem *problem) {
    return symlink(target, name) == 0 ||
           problem_set(problem, "cannot make the link %.900s: %s", name, strerror(errno));
}

bool desk_enter(const Home *home, const char *folder, Home *at_desk, Problem *problem) {
    static const char *const shared[] = {"common", "grader", "solutions"};
    if (!folder_make(path_join(folder, "labs").text, problem)) {
        return false;
    }
    if (chdir(folder) != 0) {
        return problem_set(problem, "cannot enter %.900s: %s", folder, strerror(errno));
    }
    *at_desk = (Home){.root = {"."}, .build = {"build"}, .work = {"work"}};
    bool is_made = link_to(home->build.text, "build", problem);
    for (size_t i = 0; is_made && i < COUNT_OF(shared); i++) {
        is_made = link_to(home_path(home, shared[i]).text, shared[i], problem);
    }
    return is_made;
}

bool desk_add_tests(const Home *home, uint8_t lab, Problem *problem) {
    return link_to(home_tests_path(home, lab).text,
                   path_format("labs/%s/tests", lab_get(lab)->folder).text, problem);
}

bool desks_claim(const Home *home, const char *out, Path *folder, Problem *problem) {
    const Hash key = hash_text(HASH_START, path_absolute(out).text);
    const Path top = home_build_path(home, path_format("desks/%016" PRIx64, key).text);
    if (!folder_make(top.text, problem)) {
        return false;
    }
    if (!folder_lock(top.text, problem)) {
        return problem_set(problem, "another netlab is writing in %.900s", out);
    }
    *folder = path_join(top.text, "in-use");
    tree_remove(folder->text);
    return true;
}
