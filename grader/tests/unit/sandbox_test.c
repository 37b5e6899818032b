/* Each layer, against files, a socket and processes that this test makes. Every deed is also done
 * unconfined, to show that it can succeed. */
#include "grader/sandbox/sandbox.h"
#include "testing/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>

typedef bool (*Deed)(void);

static const struct sockaddr_un own_socket = {.sun_family = AF_UNIX, .sun_path = "socket"};
static pid_t referee;

static bool reads_its_own(void) {
    return open("given/file", O_RDONLY) >= 0;
}
static bool reads_a_secret(void) {
    return open("secret", O_RDONLY) >= 0;
}
static bool lists_a_folder(void) {
    return open(".", O_RDONLY) >= 0;
}
static bool writes_scratch(void) {
    return open("scratch/made", O_WRONLY | O_CREAT, 0666) >= 0;
}
static bool writes_elsewhere(void) {
    return open("given/file", O_WRONLY) >= 0;
}
static bool empties_a_file(void) {
    return open("secret", O_WRONLY | O_TRUNC) >= 0;
}
static bool makes_a_link(void) {
    return symlink("secret", "given/link") == 0 && unlink("given/link") == 0;
}

static bool connects(void) {
    return connect(socket(AF_UNIX, SOCK_DGRAM, 0), (const struct sockaddr *)&own_socket,
                   sizeof own_socket) == 0;
}

static bool starts_a_process(void) {
    const pid_t child = fork();
    if (child == 0) {
        _exit(EXIT_SUCCESS);
    }
    return child > 0;
}

static bool signals_the_referee(void) {
    return kill(referee, 0) == 0;
}

static bool reads_the_referee(void) {
    return open(text_format("/proc/%ld/cmdline", (long)referee), O_RDONLY) >= 0;
}

static bool sees_a_variable(void) {
    return getenv("PATH") != NULL;
}

static Sandbox sandbox_of(SandboxKind kind) {
    Sandbox sandbox = {.kind = kind, .scratch = kind == SANDBOX_TOOL ? "scratch" : NULL};
    args_add(&sandbox.reads, "given");
    return sandbox;
}

static bool succeeds(SandboxKind kind, Deed deed) {
    enum { DONE = 10, REFUSED };
    const Sandbox sandbox = sandbox_of(kind);
    remove("scratch/made");
    const pid_t pid = fork();
    if (pid == 0) {
        if (!sandbox_enter(&sandbox)) {
            _exit(EXIT_FAILURE);
        }
        _exit(deed() ? DONE : REFUSED);
    }
    int status = 0;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) >= DONE);
    return WEXITSTATUS(status) == DONE;
}

/* The files are open to all, so that only the sandbox stands in the way. */
static int set_up(void **state) {
    Problem problem;
    umask(0);
    referee = getpid();
    const bool is_made =
        scratch_enter(state) == 0 && chmod(".", 0777) == 0 && folder_make("scratch", &problem) &&
        file_write("given/file", "?", 1, &problem) && file_write("secret", "?", 1, &problem) &&
        bind(socket(AF_UNIX, SOCK_DGRAM, 0), (const struct sockaddr *)&own_socket,
             sizeof own_socket) == 0;
    return is_made ? 0 : -1;
}

static void use_only(SandboxLayer layer) {
    setenv("NETLAB_WITHOUT", sandbox_layers_list(~SANDBOX_LAYER(layer)), true);
    const Sandbox sandbox = sandbox_of(SANDBOX_LAB_CODE);
    if ((sandbox_layers(&sandbox) & SANDBOX_LAYER(layer)) == 0) {
        skip();
    }
}

static void is_stopped(SandboxKind kind, Deed deed) {
    assert_true(succeeds(SANDBOX_NONE, deed));
    assert_false(succeeds(kind, deed));
}

static void test_landlock_alone_keeps_both_kinds_to_their_files(void **state) {
    (void)state;
    use_only(SANDBOX_LANDLOCK);
    for (SandboxKind kind = SANDBOX_TOOL; kind <= SANDBOX_LAB_CODE; kind++) {
        assert_true(succeeds(kind, reads_its_own));
        is_stopped(kind, reads_a_secret);
        is_stopped(kind, lists_a_folder);
        is_stopped(kind, writes_elsewhere);
        is_stopped(kind, empties_a_file);
        is_stopped(kind, makes_a_link);
        is_stopped(kind, reads_the_referee);
    }
    assert_true(succeeds(SANDBOX_TOOL, writes_scratch));
    is_stopped(SANDBOX_LAB_CODE, writes_scratch);
}

static void test_seccomp_alone_keeps_lab_code_to_itself(void **state) {
    (void)state;
    use_only(SANDBOX_SECCOMP);
    const Deed deeds[] = {connects,       starts_a_process, signals_the_referee, writes_elsewhere,
                          empties_a_file, makes_a_link,     sees_a_variable};
    for (size_t i = 0; i < sizeof deeds / sizeof deeds[0]; i++) {
        is_stopped(SANDBOX_LAB_CODE, deeds[i]);
    }
    is_stopped(SANDBOX_TOOL, connects);
    is_stopped(SANDBOX_TOOL, signals_the_referee);
    assert_true(succeeds(SANDBOX_TOOL, starts_a_process));
}

static bool reads_a_locked_file(void) {
    return open("locked", O_RDONLY) >= 0;
}

static void test_root_loses_its_powers_and_then_its_files(void **state) {
    (void)state;
    Problem problem;
    assert_true(file_write("locked", "?", 1, &problem));
    if (geteuid() != 0) {
        skip();
    }
    use_only(SANDBOX_NO_PRIVILEGES);
    chmod("locked", 0);
    is_stopped(SANDBOX_LAB_CODE, reads_a_locked_file);
    chmod("locked", S_IRUSR);
    assert_true(succeeds(SANDBOX_LAB_CODE, reads_a_locked_file));

    setenv("NETLAB_WITHOUT", "landlock,seccomp", true);
    const Sandbox sandbox = sandbox_of(SANDBOX_TOOL);
    if ((sandbox_layers(&sandbox) & SANDBOX_LAYER(SANDBOX_NOBODY)) == 0) {
        skip();
    }
    is_stopped(SANDBOX_TOOL, reads_a_locked_file);
    assert_true(succeeds(SANDBOX_TOOL, writes_scratch));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_landlock_alone_keeps_both_kinds_to_their_files),
        cmocka_unit_test(test_seccomp_alone_keeps_lab_code_to_itself),
        cmocka_unit_test(test_root_loses_its_powers_and_then_its_files),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
