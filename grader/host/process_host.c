#include "grader/host/process_host.h"

#include "grader/compile/sandbox_rules.h"
#include "grader/compile/sanitizers.h"
#include "grader/host/crash_report.h"
#include "grader/host/pipe_protocol.h"
#include "grader/os/system.h"
#include "grader/os/text.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The address sanitizer reserves terabytes that it never touches, so no rlimit can hold it. Such a
 * peer is weighed instead, this often. */
enum { SANITIZED_MEMORY_MB = 512 };
#define WEIGH_EVERY_US (10 * MILLISECOND)

typedef struct {
    const Home *home;
    const Library *library;
    Micros weighed_us;
    pid_t pid; /* 0 when there is no process */
    bool is_ready;
    int requests, replies, output;
    Console console;
    PipeMessage message;
    uint8_t request[PEER_CODEC_MAX_BYTES]; /* is kept for a recording, while `message` is reused */
} Child;

typedef struct {
    const PeerAssignment *assignment;
    Child children[MAX_NODES];
} ProcessHost;

static int end_child(Child *child) {
    const int status = process_end(child->pid, true);
    close(child->requests);
    close(child->replies);
    close(child->output);
    child->pid = 0;
    console_start_step(&child->console, child->console.now_us);
    return status;
}

/* Until a child is ready it has run no lab code, so whatever goes wrong is the machine's doing. */
static FaultKind fault_kind(const Child *child) {
    return child->is_ready ? FAULT_OF_PEER : FAULT_OF_MACHINE;
}

static bool explain_end(Child *child, Fault *fault) {
    console_drain(&child->console, child->output);
    const int status = end_child(child);
    fault->kind = fault_kind(child);
    if (!child->is_ready) {
        return problem_set(
            &fault->what, "netlab-peer did not start (%.400s); 'netlab doctor' can say why",
            child->console.line[0] != '\0' ? child->console.line : "it said nothing");
    }
    if (WIFEXITED(status)) {
        return problem_set(&fault->what, "ended its process, with status %d", WEXITSTATUS(status));
    }
    return problem_set(&fault->what, "was ended by a signal (%s)", strsignal(WTERMSIG(status)));
}

static bool explain_crash(Child *child, WatchVerdict verdict, Fault *fault) {
    Crash crash = {0};
    if (child->message.head.kind == PIPE_CRASH) {
        memcpy(&crash, child->message.body, sizeof crash);
    }
    console_drain(&child->console, child->output);
    crash_report_describe(child->home, child->library, child->console.node, &crash, verdict,
                          child->console.complaint, &fault->what);
    fault->kind = fault_kind(child);
    return false;
}

/* Asks a stuck child where it is, and gives it a moment to say. */
static bool explain_stuck(Child *child, WatchVerdict verdict, Fault *fault) {
    enum { ANSWER_MS = 2000 };
    if (verdict == WATCH_GAVE_UP || !child->is_ready) {
        fault->kind = FAULT_OF_MACHINE;
        return problem_set(&fault->what, "a peer's process did not get to run");
    }
    kill(child->pid, SIGNAL_WHERE);
    if (poll(&(struct pollfd){child->replies, POLLIN, 0}, 1, ANSWER_MS) <= 0 ||
        read(child->replies, &child->message, sizeof child->message) <= 0) {
        child->message.head.kind = 0;
    }
    return explain_crash(child, verdict, fault);
}

/* Waits until one of a child's pipes is ready, and meanwhile takes what it prints. */
static bool await(Child *child, struct pollfd wanted, Watchdog *watchdog, Fault *fault) {
    for (;;) {
        /* The output comes second: a child prints before it replies, so a poll that sees the reply
         * sees all that was printed too. */
        struct pollfd fds[] = {wanted, {child->output, POLLIN, 0}};
        poll(fds, 2, WATCH_EVERY_MS);
        if (fds[1].revents != 0) {
            console_drain(&child->console, child->output);
            watchdog->sleeps = 0; /* it may have been waiting for room in the pipe */
        }
        if (!child->is_ready && child->console.step_bytes > CONSOLE_STEP_BYTES) {
            return explain_end(child, fault); /* a sanitizer that crashes may say so without end */
        }
        if (fds[0].revents != 0) {
            return true;
        }
        const WatchVerdict verdict = watchdog_look(watchdog);
        if (verdict != WATCH_FINE) {
            return explain_stuck(child, verdict, fault);
        }
    }
}

static Watchdog watchdog_for(const Child *child) {
    enum { STARTING_ALLOWANCE = 10 };
    return (Watchdog){.pid = child->pid,
                      .cpu_limit_us = STEP_CPU_US * (child->is_ready ? 1 : STARTING_ALLOWANCE),
                      .memory_limit_mb = SANITIZED_MEMORY_MB,
                      .may_sleep = !child->is_ready};
}

static bool write_all(Child *child, const void *bytes, size_t size, Fault *fault) {
    Watchdog watchdog = watchdog_for(child);
    for (size_t sent = 0; sent < size;) {
        const ssize_t wrote = write(child->requests, (const char *)bytes + sent, size - sent);
        if (wrote > 0) {
            sent += (size_t)wrote;
        } else if (errno != EAGAIN && errno != EINTR) {
            return true; /* The child has died. Reading its reply will find out how. */
        } else if (!await(child, (struct pollfd){child->requests, POLLOUT, 0}, &watchdog, fault)) {
            return false;
        }
    }
    return true;
}

static bool read_message(Child *child, uint32_t expected, Fault *fault) {
    PipeMessage *message = &child->message;
    Watchdog watchdog = watchdog_for(child);
    size_t have = 0;
    while (!pipe_is_whole(message, have) &&
           (have < sizeof(PipeHead) || message->head.size <= sizeof message->body)) {
        if (!await(child, (struct pollfd){child->replies, POLLIN, 0}, &watchdog, fault)) {
            return false;
        }
        const ssize_t got = read(child->replies, (char *)message + have, sizeof *message - have);
        if (got <= 0) {
            return explain_end(child, fault);
        }
        have += (size_t)got;
    }
    if (message->head.kind == PIPE_CRASH) {
        return explain_crash(child, WATCH_FINE, fault);
    }
    if (message->head.kind == PIPE_BROKE) {
        fault->kind = FAULT_OF_MACHINE;
        return problem_set(&fault->what, "%.500s", (const char *)message->body);
    }
    if (message->head.kind != expected || have != sizeof(PipeHead) + message->head.size) {
        fault->kind = fault_kind(child);
        return problem_set(&fault->what, "wrote something of its own to the referee's pipe");
    }
    return true;
}

static bool spawn(const PeerAssignment *assignment, Child *child, Problem *problem) {
    const bool sanitized = child->library->sanitized;
    Args args = {0};
    args_add(&args, home_program_path(assignment->home,
                                      sanitized ? "netlab-peer-sanitized" : "netlab-peer"));
    const char *library = library_path_for(child->library, child->console.node);
    args_add(&args, library);
    args_add(&args, text_format("%u", child->library->stage));

    Sandbox sandbox = {0};
    sandbox_for_running(&sandbox, assignment->home, args.words[0]);
    args_add(&sandbox.reads, library);
    const Limits limits = {peer_cpu_seconds(assignment->duration_us),
                           sanitized ? 0 : PEER_MEMORY_MB};
    int output[2] = {-1, -1};
    int requests[2] = {-1, -1};
    int replies[2] = {-1, -1};
    pid_t pid = -1;
    if (pipe_open(output, problem) && pipe_open(requests, problem) && pipe_open(replies, problem)) {
        pid = process_start(&args, limits, &sandbox,
                            (int[]){output[1], output[1], requests[0], replies[1]}, FD_REPLIES,
                            problem);
    }
    const int theirs[] = {output[1], requests[0], replies[1]};
    const int ours[] = {output[0], requests[1], replies[0]};
    for (size_t i = 0; i < sizeof ours / sizeof ours[0]; i++) {
        close(theirs[i]);
        if (pid < 0) {
            close(ours[i]);
        }
    }
    if (pid < 0) {
        return false;
    }
    child->pid = pid;
    child->output = output[0];
    child->requests = requests[1];
    child->replies = replies[0];
    pipe_set_nonblocking(child->output);
    pipe_set_nonblocking(child->requests);
    return true;
}

/* What a start that fails prints is dropped, by a log that is already full. */
static bool try_to_start(const PeerAssignment *assignment, Child *child, NodeId node,
                         Fault *fault) {
    ConsoleLog dropped = {.bytes = SIZE_MAX};
    child->console = (Console){.log = &dropped, .node = node};
    fault->kind = FAULT_OF_MACHINE;
    const bool has_started =
        spawn(assignment, child, &fault->what) && read_message(child, PIPE_READY, fault);
    if (!has_started && child->pid > 0) {
        end_child(child);
    }
    child->console = (Console){.log = assignment->log, .node = node};
    return has_started;
}

static bool start_child(const PeerAssignment *assignment, Child *child, NodeId node, Fault *fault) {
    child->home = assignment->home;
    child->library = peer_assignment_library(assignment, node);
    const int attempts = child->library->sanitized ? SANITIZER_START_ATTEMPTS : 1;
    Fault failure = *fault;
    for (int i = 0; i < attempts && !child->is_ready; i++) {
        child->is_ready = try_to_start(assignment, child, node, &failure);
    }
    if (!child->is_ready) {
        *fault = failure;
        return false;
    }
    return write_all(child, "!", 1, fault);
}

static bool is_swollen(Child *child) {
    if (!child->library->sanitized || wall_clock_us() - child->weighed_us < WEIGH_EVERY_US) {
        return false;
    }
    child->weighed_us = wall_clock_us();
    ProcessState state;
    return system_process_state(child->pid, &state) && state.memory_mb > SANITIZED_MEMORY_MB;
}

static uint32_t request_kind(const PeerAssignment *assignment) {
    return console_log_is_full(assignment->log) ? PIPE_SILENT_EXCHANGE : PIPE_EXCHANGE;
}

static bool send_request(ProcessHost *host, NodeId node, Micros now_us, Bytes request,
                         Fault *fault) {
    Child *child = &host->children[node];
    if (child->pid == 0 && !start_child(host->assignment, child, node, fault)) {
        return false;
    }
    if (is_swollen(child)) {
        return explain_stuck(child, WATCH_SWOLLEN, fault);
    }
    console_start_step(&child->console, now_us);
    child->message.head = (PipeHead){request_kind(host->assignment), (uint32_t)request.size};
    memcpy(child->message.body, request.bytes, request.size);
    return write_all(child, &child->message, sizeof(PipeHead) + request.size, fault);
}

/* Sends a request to create or destroy the peer, and waits until it has been carried out. */
static bool ask(ProcessHost *host, NodeId node, Micros now_us, Bytes request, Fault *fault) {
    Child *child = &host->children[node];
    return send_request(host, node, now_us, request, fault) &&
           read_message(child, PIPE_EXCHANGE, fault) &&
           (child->message.head.size > 0 || fault_blame_peer(fault, COULD_NOT_START));
}

static bool host_start(void *context, NodeId node, Micros now_us, const PeerConfig *config,
                       Micros clock_us, Fault *fault) {
    ProcessHost *host = context;
    const Bytes request = request_create(host->children[node].request, *config, clock_us);
    return ask(host, node, now_us, request, fault);
}

static bool host_begin_step(void *context, HostStep *step, Fault *fault) {
    ProcessHost *host = context;
    step->request = request_step(host->children[step->node].request, step->input);
    return send_request(host, step->node, step->now_us, step->request, fault);
}

static bool host_finish_step(void *context, HostStep *step, Fault *fault) {
    ProcessHost *host = context;
    Child *child = &host->children[step->node];
    if (!read_message(child, PIPE_EXCHANGE, fault)) {
        return false;
    }
    step->reply = (Bytes){child->message.body, child->message.head.size};
    return reply_read(step->reply, step->output) || fault_blame_peer(fault, INVALID_OUTPUT);
}

static bool host_stop(void *context, NodeId node, Micros now_us, Fault *fault) {
    ProcessHost *host = context;
    return ask(host, node, now_us, request_destroy(host->children[node].request), fault);
}

bool process_host_open(Host *host, const PeerAssignment *assignment, Problem *problem) {
    ProcessHost *processes = calloc(1, sizeof *processes);
    if (processes == NULL) {
        return problem_set(problem, "out of memory");
    }
    processes->assignment = assignment;
    *host = (Host){processes, host_start, host_begin_step, host_finish_step, host_stop};
    return true;
}

void process_host_close(Host *host) {
    ProcessHost *processes = host->context;
    for (NodeId node = 0; node < MAX_NODES; node++) {
        if (processes->children[node].pid > 0) {
            end_child(&processes->children[node]);
        }
    }
    free(processes);
}
