#define _DEFAULT_SOURCE /* NOLINT: for syscall and setgroups */
#include "grader/os/guards.h"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

GuardSet guards_offered(void) {
    return GUARD(GUARD_NO_PRIVILEGES) | (geteuid() == 0 ? GUARD(GUARD_NOBODY) : 0) |
           (guard_files_is_offered() ? GUARD(GUARD_LANDLOCK) : 0) |
           (guard_calls_is_offered() ? GUARD(GUARD_SECCOMP) : 0);
}

static bool can_open(const char *path) {
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return file >= 0 && close(file) == 0;
}

static bool can_work(const Cell *cell) {
    bool can = cell->scratch.text[0] == '\0' || can_open(cell->scratch.text);
    for (size_t i = 0; can && i < cell->reads.count; i++) {
        can = can_open(args_get(&cell->reads, i));
    }
    return can;
}

/* Borrows the user's rights for a moment. A user namespace may have no such user. */
static bool can_work_as(uid_t user, const Cell *cell) {
    const bool can = seteuid(user) == 0 && can_work(cell);
    return seteuid(0) == 0 && can;
}

static bool become(uid_t user, const Cell *cell) {
    return (cell->scratch.text[0] == '\0' || chown(cell->scratch.text, user, NOBODY) == 0) &&
           setuid(user) == 0;
}

/* Under /root, say, no other user can reach the course. The child then keeps root's number, and
 * loses only its powers. */
static bool leave_root(const Cell *cell, bool may_be_nobody) {
    if (geteuid() != 0 || setgroups(0, NULL) != 0 || setgid(NOBODY) != 0) {
        return true;
    }
    if (may_be_nobody && can_work_as(NOBODY, cell)) {
        return become(NOBODY, cell);
    }
    return !can_work_as(cell->owner, cell) || become(cell->owner, cell);
}

/* A compiler that could not read its input would look like a student's mistake, so it does not
 * start. */
bool guard_user(const Cell *cell, bool may_be_nobody) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    const struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    return leave_root(cell, may_be_nobody) && syscall(SYS_capset, &header, none) == 0 &&
           prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && can_work(cell);
}
