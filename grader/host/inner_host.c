#include "grader/host/inner_host.h"

#include "grader/host/autopsy.h"

#include <errno.h>
#include <setjmp.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

typedef struct {
    const Cast *cast;
    Loaded loaded[2]; /* for the even nodes, and the odd */
    LocalHost local;
    Console consoles[MAX_NODES];
    int output[2];
    int real_stdout, real_stderr;
} InnerHost;

/* A signal handler can reach nothing but globals. */
static struct {
    sigjmp_buf escape;
    volatile sig_atomic_t inside;  /* lab code is running */
    volatile sig_atomic_t overdue; /* and already was when the timer last rang */
    uintptr_t base;
    Crash crash;
    int hosts; /* that are open */
} guard;

static void on_signal(int number) {
    if (number == SIGPROF && (!guard.inside || !guard.overdue)) {
        guard.overdue = 1;
        return;
    }
    if (!guard.inside) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    guard.crash = crash_examine(number, guard.base);
    guard.inside = 0;
    siglongjmp(guard.escape, 1);
}

/* The timer counts CPU time, so it stands still at a debugger's breakpoint. */
static void set_timer(Micros every_us) {
    struct sigaction action = {.sa_flags = SA_RESTART | SA_NODEFER};
    action.sa_handler = every_us > 0 ? on_signal : SIG_IGN;
    sigaction(SIGPROF, &action, NULL);
    const struct timeval every = {.tv_usec = (suseconds_t)every_us};
    setitimer(ITIMER_PROF, &(struct itimerval){every, every}, NULL);
}

static void redirect(int out, int err) {
    fflush(stdout);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    clearerr(stdout);
}

static bool call_guarded(InnerHost *host, NodeId node, Micros now_us, Bytes request, Fault *fault) {
    guard.crash.signal = 0;
    if (sigsetjmp(guard.escape, 0) != 0) {
        return false;
    }
    guard.base = host->loaded[node % 2].base;
    guard.overdue = 0;
    errno = 0;
    guard.inside = 1;
    const bool sent = local_host(&host->local).send(&host->local, node, now_us, request, fault);
    guard.inside = 0;
    return sent;
}

static bool host_send(void *context, NodeId node, Micros now_us, Bytes request, Fault *fault) {
    InnerHost *host = context;
    Console *console = &host->consoles[node];
    const Library *library = cast_library(host->cast, node);
    console_start_step(console, now_us);

    /* Redirecting costs more than a step does, so it is done only for code that can print. */
    if (library->prints) {
        redirect(host->output[1], host->output[1]);
    }
    const bool sent = call_guarded(host, node, now_us, request, fault);
    if (library->prints) {
        redirect(host->real_stdout, host->real_stderr);
        console_drain(console, host->output[0]);
    }
    if (guard.crash.signal != 0) {
        autopsy(host->cast->home, library, &guard.crash,
                guard.crash.signal == SIGPROF ? WATCH_LOOPING : WATCH_FINE, console->complaint,
                &fault->what);
        fault->kind = FAULT_OF_PEER;
        return false;
    }
    return sent;
}

static bool host_receive(void *context, NodeId node, Bytes *reply, Fault *fault) {
    InnerHost *host = context;
    return local_host(&host->local).receive(&host->local, node, reply, fault);
}

static bool prepare(InnerHost *host, Problem *problem) {
    for (NodeId node = 0; node < MAX_NODES; node++) {
        const Library *library = cast_library(host->cast, node);
        if (node < 2 &&
            !crash_load(&host->loaded[node], library->path.text, library->stage, problem)) {
            return false;
        }
        host->local.programs[node] = host->loaded[node % 2].program;
        host->consoles[node] = (Console){.log = host->cast->log, .node = node};
    }
    if (!pipe_open(host->output, problem)) {
        return false;
    }
    pipe_set_nonblocking(host->output[0]);
    pipe_set_nonblocking(host->output[1]);
    host->real_stdout = dup(STDOUT_FILENO);
    host->real_stderr = dup(STDERR_FILENO);
    return true;
}

static void release(InnerHost *host) {
    crash_unload(&host->loaded[0]);
    crash_unload(&host->loaded[1]);
    free(host);
}

bool inner_host_open(Host *host, const Cast *cast, Problem *problem) {
    InnerHost *inner = calloc(1, sizeof *inner);
    if (inner == NULL) {
        return problem_set(problem, "out of memory");
    }
    inner->cast = cast;
    if (!prepare(inner, problem)) {
        release(inner);
        return false;
    }
    if (guard.hosts++ == 0) {
        crash_catch(on_signal);
        set_timer(STEP_CPU_US);
    }
    *host = (Host){inner, host_send, host_receive};
    return true;
}

void inner_host_close(Host *host) {
    InnerHost *inner = host->context;
    if (--guard.hosts == 0) {
        set_timer(0);
        crash_catch(NULL);
    }
    for (NodeId node = 0; node < MAX_NODES; node++) {
        console_start_step(&inner->consoles[node], 0);

        /* A peer that is still here was cut off by a fault, and is not safe to call again. */
        runner_abandon(inner->local.runners[node]);
    }
    local_host_free(&inner->local);
    close(inner->output[0]);
    close(inner->output[1]);
    close(inner->real_stdout);
    close(inner->real_stderr);
    release(inner);
}
