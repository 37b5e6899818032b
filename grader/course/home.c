#include "grader/course/home.h"

#include "grader/course/labs.h"
#include "grader/os/process.h"

Home home_absolute(const Home *home) {
    return (Home){
        .root = path_absolute(home->root.text),
        .programs = path_absolute(home->programs.text),
        .own = home_has_labs(home) ? path_absolute(home->own.text) : home->own,
        .build = path_absolute(home->build.text),
        .work = path_absolute(home->work.text),
        .is_installed = home->is_installed,
    };
}

bool home_has_labs(const Home *home) {
    return home->own.text[0] != '\0';
}

Path home_path(const Home *home, const char *relative) {
    return path_join(home->root.text, relative);
}

Path home_program_path(const Home *home, const char *name) {
    return path_join(home->programs.text, name);
}

Path home_build_path(const Home *home, const char *relative) {
    return path_join(home->build.text, relative);
}

Path home_work_path(const Home *home, const char *relative) {
    return path_join(home->work.text, relative);
}

Path home_labs(const Home *home) {
    return path_join(home_has_labs(home) ? home->own.text : home->root.text, "labs");
}

Path home_lab_path(const Home *home, uint8_t lab, const char *name) {
    return path_join(home_labs(home).text, path_join(lab_get(lab)->folder, name).text);
}

Path home_tests_path(const Home *home, uint8_t lab) {
    return home_lab_path(home, lab, "tests");
}

Path home_course_file(const Home *home) {
    return path_join(home_has_labs(home) ? home->own.text : ".", COURSE_FILE);
}

Path home_recorded_path(const Home *home, const char *name) {
    return path_join(home_path(home, "docs/recorded").text, name);
}

/* The handouts' way comes first. */
static Path name_installed(const Path *program) {
    if (is_same_file("build/netlab", program->text)) {
        return path_format("build/netlab");
    }
    return is_same_file(program_find("netlab").text, program->text) ? path_format("netlab")
                                                                    : *program;
}

Text home_command(const Home *home) {
    const Path program = home_program_path(home, "netlab");
    Text command = {0};
    text_add_argument(&command, home->is_installed ? name_installed(&program).text : program.text);
    return command;
}
