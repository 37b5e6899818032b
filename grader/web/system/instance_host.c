/* The browser's host. Each peer is a WebAssembly instance with its own memory, as it has a process
 * of its own in host/process_host.c, and it is given the same requests in bytes. */
#include "grader/host/crash_report.h"
#include "grader/host/host_kind.h"
#include "grader/host/shared_process.h"
#include "grader/web/page.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    bool is_open;
    Console console;
    uint8_t request[PEER_CODEC_MAX_BYTES], reply[PEER_CODEC_MAX_BYTES];
} Instance;

typedef struct {
    const PeerAssignment *assignment;
    Instance instances[MAX_NODES];
} InstanceHost;

static int signal_of(Ending ending) {
    switch (ending) {
    case ENDED_TOO_SLOW:
        return SIGXCPU;
    case ENDED_DIVIDING_BY_ZERO:
        return SIGFPE;
    case ENDED_WITH_ERROR:
        return SIGABRT;
    default:
        return SIGSEGV;
    }
}

static bool explain_crash(const InstanceHost *host, NodeId node, Ending ending, Fault *fault) {
    const Library *library = peer_assignment_library(host->assignment, node);
    Crash crash = {.signal = signal_of(ending), .out_of_memory = ending == ENDED_OUT_OF_MEMORY};
    crash.depth = page_take_trace(crash.trace, MAX_TRACE);
    const char *complaint = host->instances[node].console.complaint;
    if (complaint[0] == '\0' && ending == ENDED_AT_TRAP && library->sanitized) {
        complaint = "its behaviour is undefined, as with a signed overflow, a shift that is too "
                    "large or an index outside an array";
    }
    crash_report_describe(host->assignment->home, library, node, &crash,
                          ending == ENDED_LOOPING ? WATCH_LOOPING : WATCH_FINE, complaint,
                          &fault->what);
    fault->kind = FAULT_OF_PEER;
    return false;
}

static bool ask(InstanceHost *host, NodeId node, Micros now_us, Bytes request, Bytes *reply,
                Fault *fault) {
    Instance *instance = &host->instances[node];
    if (!instance->is_open) {
        const char *path = peer_assignment_library(host->assignment, node)->path;
        page_open_peer(node, path, strlen(path), peer_cpu_seconds(host->assignment->duration_us));
        instance->console = (Console){.log = host->assignment->log, .node = node};
        instance->is_open = true;
    }
    console_start_step(&instance->console, now_us);
    *reply = (Bytes){instance->reply, sizeof instance->reply};
    const Ending ending =
        page_ask_peer(node, request.bytes, request.size, instance->reply, &reply->size);
    char printed[BUFSIZ];
    for (size_t got = 0; (got = page_take_output(printed, sizeof printed)) > 0;) {
        console_take(&instance->console, printed, got);
    }
    return ending == ENDED_WELL || explain_crash(host, node, ending, fault);
}

static bool host_start(void *context, NodeId node, Micros now_us, const PeerConfig *config,
                       Micros clock_us, Fault *fault) {
    InstanceHost *host = context;
    const Bytes request = request_create(host->instances[node].request, *config, clock_us);
    Bytes reply;
    return ask(host, node, now_us, request, &reply, fault) &&
           (reply.size > 0 || fault_blame_peer(fault, COULD_NOT_START));
}

static bool host_begin_step(void *context, HostStep *step, Fault *fault) {
    InstanceHost *host = context;
    (void)fault;
    step->request = request_step(host->instances[step->node].request, step->input);
    return true;
}

static bool host_finish_step(void *context, HostStep *step, Fault *fault) {
    return ask(context, step->node, step->now_us, step->request, &step->reply, fault) &&
           (reply_read(step->reply, step->output) || fault_blame_peer(fault, INVALID_OUTPUT));
}

static bool host_stop(void *context, NodeId node, Micros now_us, Fault *fault) {
    InstanceHost *host = context;
    return ask(host, node, now_us, request_destroy(host->instances[node].request), &(Bytes){0},
               fault);
}

static bool open_host(Host *host, const PeerAssignment *assignment, Problem *problem) {
    InstanceHost *instances = malloc(sizeof *instances);
    if (instances == NULL) {
        return problem_set(problem, "out of memory");
    }
    instances->assignment = assignment;
    for (NodeId node = 0; node < MAX_NODES; node++) {
        instances->instances[node].is_open = false;
    }
    *host = (Host){instances, host_start, host_begin_step, host_finish_step, host_stop};
    return true;
}

static void close_host(Host *host) {
    InstanceHost *instances = host->context;
    for (Instance *each = instances->instances; each < instances->instances + MAX_NODES; each++) {
        if (each->is_open) {
            console_start_step(&each->console, each->console.now_us); /* ends an open line */
        }
    }
    free(instances);
}

HostKind host_kind(bool in_process) {
    (void)in_process;
    return (HostKind){open_host, close_host};
}

/* A browser has no processes, so every match is played by the host above. */
bool shared_process_record(const SharedMatch *match, FILE *recording) {
    (void)match;
    (void)recording;
    return false;
}
