#include "grader/os/cell.h"

#include "grader/os/guards.h"
#include "grader/os/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TOOL_FILE_BYTES = 64 << 20 };

extern char **environ;

const char *guard_name(Guard guard) {
    static const char *const names[GUARD_COUNT] = {"landlock", "seccomp", "rlimits",
                                                   "no-privileges", "nobody"};
    return names[guard];
}

Text guards_list(GuardSet guards) {
    Text list = {0};
    for (Guard guard = 0; guard < GUARD_COUNT; guard++) {
        if ((guards & GUARD(guard)) != 0) {
            text_add(&list, "%s%s", list.text[0] != '\0' ? ", " : "", guard_name(guard));
        }
    }
    text_add(&list, "%s", guards == 0 ? "none" : "");
    return list;
}

/* NETLAB_WITHOUT names guards to leave off, as on a system that lacks them. */
static GuardSet usable_guards(void) {
    const char *without = getenv("NETLAB_WITHOUT");
    GuardSet guards = guards_offered();
    for (Guard guard = 0; without != NULL && guard < GUARD_COUNT; guard++) {
        guards &= strstr(without, guard_name(guard)) != NULL ? ~GUARD(guard) : guards;
    }
    return guards | GUARD(GUARD_RLIMITS);
}

/* Lab code sees no variable but the one without which it might not load. */
static void clear_environment(void) {
    static char *kept[2];
    for (char **variable = environ; *variable != NULL; variable++) {
        kept[0] = text_starts(*variable, "LD_LIBRARY_PATH=") ? *variable : kept[0];
    }
    environ = kept;
}

static bool limit_output(const Cell *cell) {
    if (cell->kind == CELL_LAB_CODE) {
        clear_environment();
        return setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0}) == 0 &&
               setrlimit(RLIMIT_NPROC, &(struct rlimit){0, 0}) == 0;
    }
    umask(S_IWGRP | S_IWOTH); /* since another user may have to read what it makes */
    setenv("CCACHE_DISABLE", "1", true);
    /* This fails only if the limit is lower already. */
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){TOOL_FILE_BYTES, TOOL_FILE_BYTES});
    return true;
}

bool cell_enter(const Cell *cell) {
    if (cell->scratch.text[0] != '\0') {
        setenv("TMPDIR", cell->scratch.text, true);
    }
    const GuardSet guards = cell->kind != CELL_NONE ? usable_guards() : 0;
    if ((guards & GUARD(GUARD_NO_PRIVILEGES)) != 0 &&
        !guard_user(cell, (guards & GUARD(GUARD_NOBODY)) != 0)) {
        return false;
    }
    system_prepare_child(); /* a change of user would undo it, and the filter forbids it */
    return (cell->kind == CELL_NONE || limit_output(cell)) &&
           ((guards & GUARD(GUARD_LANDLOCK)) == 0 || guard_files(cell)) &&
           ((guards & GUARD(GUARD_SECCOMP)) == 0 || guard_calls(cell));
}

/* Only trying can tell, and a child has to try, since there is no way back. */
static bool would_be_nobody(const Cell *cell) {
    const pid_t pid = fork();
    if (pid == 0) {
        _exit(guard_user(cell, true) && getuid() == NOBODY ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    while (pid > 0 && waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

GuardSet cell_guards(const Cell *cell) {
    const GuardSet guards = usable_guards();
    const GuardSet both = GUARD(GUARD_NOBODY) | GUARD(GUARD_NO_PRIVILEGES);
    return (guards & both) == both && would_be_nobody(cell) ? guards
                                                            : guards & ~GUARD(GUARD_NOBODY);
}
