#include "grader/course/home.h"

#include "grader/course/labs.h"
#include "grader/os/system.h"

bool home_find(Home *home, Problem *problem) {
    Path program;
    if (!system_own_path(&program)) {
        return problem_set(problem, "cannot find where netlab itself is");
    }
    const Path build = path_parent(program.text);
    const Path root = path_parent(build.text);
    home->root = is_same_file(root.text, ".") ? path_format(".") : root;
    home->build = path_join(home->root.text, path_name(build.text));
    home->work = home->build;
    if (!is_folder(home_path(home, "common").text)) {
        return problem_set(problem, "%s must stay in the course's build folder, beside common/",
                           program.text);
    }
    return true;
}

Home home_absolute(const Home *home) {
    return (Home){path_absolute(home->root.text), path_absolute(home->build.text),
                  path_absolute(home->work.text)};
}

Path home_path(const Home *home, const char *relative) {
    return path_join(home->root.text, relative);
}

Path home_build_path(const Home *home, const char *relative) {
    return path_join(home->build.text, relative);
}

Path home_work_path(const Home *home, const char *relative) {
    return path_join(home->work.text, relative);
}

Path home_tests_path(const Home *home, uint8_t lab) {
    return home_path(home, path_format("labs/%s/tests", lab_get(lab)->folder).text);
}

Path home_recorded_path(const Home *home, const char *name) {
    return path_join(home_path(home, "docs/recorded").text, name);
}

Text home_command(const Home *home) {
    Text command = {0};
    text_add_argument(&command, home_build_path(home, "netlab").text);
    return command;
}
