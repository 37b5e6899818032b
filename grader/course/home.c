#include "grader/course/home.h"

#include "grader/course/labs.h"
#include "grader/os/process.h"

Home home_absolute(const Home *home) {
    return (Home){
        .root = path_absolute(home->root),
        .programs = path_absolute(home->programs),
        .own = home_has_labs(home) ? path_absolute(home->own) : home->own,
        .build = path_absolute(home->build),
        .work = path_absolute(home->work),
        .is_installed = home->is_installed,
    };
}

bool home_has_labs(const Home *home) {
    return home->own != NULL;
}

const char *home_path(const Home *home, const char *relative) {
    return path_join(home->root, relative);
}

const char *home_program_path(const Home *home, const char *name) {
    return path_join(home->programs, name);
}

const char *home_build_path(const Home *home, const char *relative) {
    return path_join(home->build, relative);
}

const char *home_work_path(const Home *home, const char *relative) {
    return path_join(home->work, relative);
}

const char *home_labs(const Home *home) {
    return path_join(home_has_labs(home) ? home->own : home->root, "labs");
}

const char *home_lab_path(const Home *home, uint8_t lab, const char *name) {
    return path_join(home_labs(home), path_join(lab_get(lab)->folder, name));
}

const char *home_tests_path(const Home *home, uint8_t lab) {
    return home_lab_path(home, lab, "tests");
}

const char *home_course_file(const Home *home) {
    return path_join(home_has_labs(home) ? home->own : ".", COURSE_FILE);
}

const char *home_recorded_path(const Home *home, const char *name) {
    return path_join(home_path(home, "docs/recorded"), name);
}

/* The handouts' way comes first. */
static const char *name_installed(const char *program) {
    if (is_same_file("build/netlab", program)) {
        return "build/netlab";
    }
    const char *on_path = program_find("netlab");
    return on_path != NULL && is_same_file(on_path, program) ? "netlab" : program;
}

const char *home_command(const Home *home) {
    const char *program = home_program_path(home, "netlab");
    return text_quote(home->is_installed ? name_installed(program) : program);
}
