#include "grader/os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_CHILD_FDS = 8,
    SLEEPS_WHEN_BLOCKED = 1000 / WATCH_EVERY_MS,
    LOOKS_BEFORE_GIVING_UP = 120 * 1000 / WATCH_EVERY_MS,
};

bool pipe_open(int ends[2], Problem *problem) {
    if (pipe(ends) != 0) {
        return problem_set(problem, "cannot make a pipe: %s", strerror(errno));
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

void pipe_set_nonblocking(int end) {
    fcntl(end, F_SETFL, fcntl(end, F_GETFL) | O_NONBLOCK);
}

static void apply_limits(Limits limits) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (limits.cpu_seconds > 0) {
        /* The soft limit sends a signal, which leaves the program a second to say where it was. */
        setrlimit(RLIMIT_CPU, &(struct rlimit){limits.cpu_seconds, limits.cpu_seconds + 1});
    }
    if (limits.memory_mb > 0) {
        const rlim_t bytes = (rlim_t)limits.memory_mb << 20;
        setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes});
    }
}

/* Each is first moved clear of the low numbers, so that placing one cannot close another. */
static void place_fds(const int *fds, size_t count) {
    int moved[MAX_CHILD_FDS];
    for (size_t i = 0; i < count; i++) {
        moved[i] = fcntl(fds[i], F_DUPFD_CLOEXEC, MAX_CHILD_FDS + 1);
    }
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    for (size_t i = 0; i < count; i++) {
        dup2(moved[i], (int)i + 1);
    }
    system_close_from((int)count + 1);
}

/* Returns only on failure. */
static void execute(const Args *args) {
    signal(SIGPIPE, SIG_DFL);
    execvp(args->words[0], (char *const *)args->words);
}

void process_replace(const Args *args, Problem *problem) {
    fflush(stdout);
    errno = E2BIG;
    if (!args->overflowed) {
        execute(args);
    }
    problem_set(problem, "cannot run %.900s: %s", args->words[0], strerror(errno));
}

const char *program_find(const char *name) {
    return text_take(g_find_program_in_path(name));
}

bool program_exists(const char *name) {
    return program_find(name) != NULL;
}

static bool confine(Limits limits, const Sandbox *sandbox, const int *fds, size_t fd_count) {
    setpgid(0, 0);
    place_fds(fds, fd_count);
    if (!sandbox_enter(sandbox)) {
        return false;
    }
    apply_limits(limits); /* last, since the parent's memory may already be past them */
    return true;
}

_Noreturn static void become(const Args *args, Limits limits, const Sandbox *sandbox,
                             const int *fds, size_t fd_count) {
    if (confine(limits, sandbox, fds, fd_count)) {
        execute(args);
    }
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", args->words[0], strerror(errno));
    _exit(EXIT_NOT_RUN);
}

pid_t process_start(const Args *args, Limits limits, const Sandbox *sandbox, const int *fds,
                    size_t fd_count, Problem *problem) {
    if (args->overflowed || sandbox->reads.overflowed || args->count == 0 ||
        fd_count > MAX_CHILD_FDS) {
        problem_set(problem, "the command line for %s is too long", args->words[0]);
        return -1;
    }
    const pid_t pid = fork();
    if (pid == 0) {
        become(args, limits, sandbox, fds, fd_count);
    }
    if (pid < 0) {
        problem_set(problem, "cannot start %s: %s", args->words[0], strerror(errno));
    }
    return pid;
}

pid_t process_start_function(bool (*function)(const void *context), const void *context,
                             Limits limits, const Sandbox *sandbox, const int *fds,
                             size_t fd_count) {
    const pid_t pid = sandbox->reads.overflowed || fd_count > MAX_CHILD_FDS ? -1 : fork();
    if (pid == 0) {
        _exit(confine(limits, sandbox, fds, fd_count) && function(context) ? EXIT_SUCCESS
                                                                           : EXIT_FAILURE);
    }
    return pid;
}

int process_end(pid_t pid, bool kill_it) {
    if (kill_it) {
        kill(-pid, SIGKILL);
        kill(pid, SIGKILL); /* in case it has not yet made its group */
    }
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

Micros wall_clock_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

WatchVerdict watchdog_look(Watchdog *watchdog) {
    const Micros now_us = wall_clock_us();
    if (watchdog->last_look_us == 0) {
        watchdog->last_look_us = now_us;
    }
    if (now_us - watchdog->last_look_us < WATCH_EVERY_MS * MILLISECOND) {
        return WATCH_FINE;
    }
    watchdog->last_look_us = now_us;
    ProcessState state = {0};
    system_process_state(watchdog->pid, &state);
    if (watchdog->looks++ == 0) {
        watchdog->first_cpu_us = state.cpu_us;
    }
    watchdog->sleeps = state.is_asleep ? watchdog->sleeps + 1 : 0;
    if (watchdog->cpu_limit_us > 0 &&
        state.cpu_us - watchdog->first_cpu_us >= watchdog->cpu_limit_us) {
        return WATCH_LOOPING;
    }
    if (watchdog->memory_limit_mb > 0 && state.memory_mb > watchdog->memory_limit_mb) {
        return WATCH_SWOLLEN;
    }
    if (!watchdog->may_sleep && watchdog->sleeps >= SLEEPS_WHEN_BLOCKED) {
        return WATCH_BLOCKED;
    }
    return watchdog->looks < LOOKS_BEFORE_GIVING_UP ? WATCH_FINE : WATCH_GAVE_UP;
}
