#define _GNU_SOURCE /* NOLINT: for syscall and O_PATH */
#include "grader/sandbox/layers.h"

#include "base/integers.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define READING (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define RUNNING (READING | LANDLOCK_ACCESS_FS_EXECUTE)

static long landlock_version(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool sandbox_can_restrict_files(void) {
    return landlock_version() > 0;
}

/* A right that is not named stays allowed, so this names all that the kernel knows. Version 1 has
 * thirteen, and 2 and 3 each add the next bit: linking across folders, and truncating. */
static uint64_t all_rights(void) {
    return (UINT64_C(1) << (12 + int_min(landlock_version(), 3))) - 1;
}

static bool allow_opened(int rules, int file, uint64_t rights) {
    struct stat status;
    if (fstat(file, &status) != 0) {
        return true; /* what is not there needs no rule */
    }
    const struct landlock_path_beneath_attr rule = {
        .allowed_access = S_ISDIR(status.st_mode) ? rights : rights & ~LANDLOCK_ACCESS_FS_READ_DIR,
        .parent_fd = file};
    return syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

/* The descriptor closes when the program starts. */
static bool allow(int rules, const char *path, uint64_t rights) {
    return allow_opened(rules, open(path, O_PATH | O_CLOEXEC), rights);
}

/* Not all of /usr or /opt, where a course might be kept. build.mk defines NETLAB_PREFIXES. */
static bool allow_system(int rules, SandboxKind kind) {
    static const char *const for_all[] = {"lib", "lib32", "lib64"};
    static const char *const for_tools[] = {"bin", "libexec", "include"};
    Args prefixes = {0};
    args_add_words(&prefixes, "/ " NETLAB_PREFIXES);
    bool allowed = allow(rules, "/etc/ld.so.cache", READING) && allow(rules, "/nix/store", RUNNING);
    for (size_t i = 0; i < prefixes.count; i++) {
        for (size_t j = 0; j < COUNT_OF(for_all); j++) {
            allowed = allowed && allow(rules, path_join(prefixes.words[i], for_all[j]), RUNNING);
        }
        for (size_t j = 0; kind == SANDBOX_TOOL && j < COUNT_OF(for_tools); j++) {
            allowed = allowed && allow(rules, path_join(prefixes.words[i], for_tools[j]), RUNNING);
        }
    }
    return allowed;
}

/* A rule holds for an inode. On 9p, which is WSL2's /mnt/c, and in /proc, the kernel forgets an
 * inode that nothing has open, and later makes another that has no rule. So this descriptor stays
 * open in the program. It gives no access that the path does not. */
static bool allow_and_hold(int rules, const char *path, uint64_t rights) {
    return allow_opened(rules, open(path, O_PATH), rights);
}

static bool allow_own(int rules, const Sandbox *sandbox) {
    const bool is_tool = sandbox->kind == SANDBOX_TOOL;
    bool allowed =
        sandbox->scratch == NULL ||
        allow_and_hold(rules, sandbox->scratch, all_rights() & ~LANDLOCK_ACCESS_FS_EXECUTE);
    for (size_t i = 0; i < sandbox->reads.count; i++) {
        allowed =
            allowed && allow_and_hold(rules, sandbox->reads.words[i], is_tool ? READING : RUNNING);
    }
    /* The sanitizers read the process's own map. */
    return allowed && (is_tool || allow_and_hold(rules, "/proc/self", READING));
}

bool sandbox_restrict_files(const Sandbox *sandbox) {
    const struct landlock_ruleset_attr handled = {.handled_access_fs = all_rights()};
    const int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    return rules >= 0 && allow_system(rules, sandbox->kind) && allow_own(rules, sandbox) &&
           prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}
