#include "grader/compile/sandbox_rules.h"

#include <sys/stat.h>

static void set_up(Sandbox *sandbox, SandboxKind kind, const Home *home, const char *file) {
    struct stat course = {0};
    stat(home_path(home, "common"), &course);
    sandbox->kind = kind;
    sandbox->owner = course.st_uid;
    args_add(&sandbox->reads, file);
}

void sandbox_for_compiling(Sandbox *sandbox, const Home *home, const char *folder,
                           const char *source) {
    set_up(sandbox, SANDBOX_TOOL, home, source);
    args_add(&sandbox->reads, folder);
    args_add(&sandbox->reads, home_path(home, "common"));
}

void sandbox_for_reading(Sandbox *sandbox, const Home *home, const char *file) {
    set_up(sandbox, SANDBOX_TOOL, home, file);
}

void sandbox_for_running(Sandbox *sandbox, const Home *home, const char *program) {
    set_up(sandbox, SANDBOX_LAB_CODE, home, program);
}

/* The cache stands in for the files that will be made in it. */
static SandboxLayers layers_with_cache(Sandbox *sandbox, const Home *home) {
    const char *cache = home_work_path(home, "cache");
    if (is_folder(cache)) {
        args_add(&sandbox->reads, cache);
    }
    return sandbox_layers(sandbox);
}

SandboxLayers sandbox_layers_for_compiling(const Home *home, const char *folder) {
    Sandbox sandbox = {0};
    sandbox_for_compiling(&sandbox, home, folder, folder);
    return layers_with_cache(&sandbox, home);
}

SandboxLayers sandbox_layers_for_running(const Home *home) {
    Sandbox sandbox = {0};
    sandbox_for_running(&sandbox, home, home_program_path(home, "netlab-peer"));
    return layers_with_cache(&sandbox, home);
}
