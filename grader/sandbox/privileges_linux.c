#define _DEFAULT_SOURCE /* NOLINT: for syscall and setgroups */
#include "grader/sandbox/layers.h"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

SandboxLayers sandbox_layers_offered(void) {
    return SANDBOX_LAYER(SANDBOX_NO_PRIVILEGES) |
           (geteuid() == 0 ? SANDBOX_LAYER(SANDBOX_NOBODY) : 0) |
           (sandbox_can_restrict_files() ? SANDBOX_LAYER(SANDBOX_LANDLOCK) : 0) |
           (sandbox_can_restrict_calls() ? SANDBOX_LAYER(SANDBOX_SECCOMP) : 0);
}

static bool can_open(const char *path) {
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return file >= 0 && close(file) == 0;
}

static bool can_work(const Sandbox *sandbox) {
    bool can = sandbox->scratch == NULL || can_open(sandbox->scratch);
    for (size_t i = 0; can && i < sandbox->reads.count; i++) {
        can = can_open(sandbox->reads.words[i]);
    }
    return can;
}

/* Borrows the user's rights for a moment. A user namespace may have no such user. */
static bool can_work_as(uid_t user, const Sandbox *sandbox) {
    const bool can = seteuid(user) == 0 && can_work(sandbox);
    return seteuid(0) == 0 && can;
}

static bool become(uid_t user, const Sandbox *sandbox) {
    return (sandbox->scratch == NULL || chown(sandbox->scratch, user, NOBODY) == 0) &&
           setuid(user) == 0;
}

/* Under /root, say, no other user can reach the course. The child then keeps root's number, and
 * loses only its powers. */
static bool leave_root(const Sandbox *sandbox, bool may_be_nobody) {
    if (geteuid() != 0 || setgroups(0, NULL) != 0 || setgid(NOBODY) != 0) {
        return true;
    }
    if (may_be_nobody && can_work_as(NOBODY, sandbox)) {
        return become(NOBODY, sandbox);
    }
    return !can_work_as(sandbox->owner, sandbox) || become(sandbox->owner, sandbox);
}

/* A compiler that could not read its input would look like a student's mistake, so it does not
 * start. */
bool sandbox_drop_privileges(const Sandbox *sandbox, bool may_be_nobody) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    const struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    return leave_root(sandbox, may_be_nobody) && syscall(SYS_capset, &header, none) == 0 &&
           prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && can_work(sandbox);
}
