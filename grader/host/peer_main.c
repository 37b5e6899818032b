/* netlab-peer LIBRARY STAGE: the process in which one peer runs. Only netlab starts it. */
#include "grader/host/crash.h"
#include "grader/host/pipe_protocol.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A signal handler can reach nothing but globals. */
static Loaded loaded;
static PipeMessage message;

static void send_message(uint32_t kind, const void *body, size_t size) {
    message.head = (PipeHead){kind, (uint32_t)size};
    memcpy(message.body, body, size);
    for (size_t sent = 0; sent < sizeof(PipeHead) + size;) {
        const ssize_t wrote =
            write(FD_REPLIES, (const char *)&message + sent, sizeof(PipeHead) + size - sent);
        if (wrote <= 0) {
            _exit(EXIT_FAILURE);
        }
        sent += (size_t)wrote;
    }
}

static bool receive_message(void) {
    for (size_t have = 0; !pipe_is_whole(&message, have);) {
        const ssize_t got = read(FD_REQUESTS, (char *)&message + have, sizeof message - have);
        if (got <= 0) {
            return false;
        }
        have += (size_t)got;
    }
    return true;
}

static void report_crash(int signal) {
    const Crash crash = crash_examine(signal, loaded.base);
    send_message(PIPE_CRASH, &crash, sizeof crash);
    _exit(EXIT_FAILURE);
}

/* Has the sanitizers abort, so that report_crash finds the line as it does for any other crash. */
#define SANITIZER_OPTIONS                                                                          \
    "abort_on_error=1:handle_abort=0:symbolize=0:detect_leaks=0:print_legend=0:color=never:"       \
    "allocator_may_return_null=1:max_allocation_size_mb=128:"                                      \
    "verify_asan_link_order=0"

// NOLINTBEGIN: the sanitizers choose these names.
PEER_EXPORT const char *__asan_default_options(void);
PEER_EXPORT const char *__ubsan_default_options(void);

const char *__asan_default_options(void) {
    return SANITIZER_OPTIONS;
}

const char *__ubsan_default_options(void) {
    return SANITIZER_OPTIONS;
}
// NOLINTEND

/* Printing to a stream that is open only for reading fails at once, and so takes no CPU time. */
static bool silence(void) {
    static char nothing[1];
    FILE *read_only = fmemopen(nothing, sizeof nothing, "r");
    if (read_only != NULL) {
        stdout = stderr = read_only;
    }
    return read_only != NULL;
}

static void serve(Runner *runner) {
    bool is_silent = false;
    while (receive_message()) {
        is_silent = is_silent || (message.head.kind == PIPE_SILENT_EXCHANGE && silence());
        errno = 0;
        const Bytes reply = runner_handle(runner, (Bytes){message.body, message.head.size});
        if (errno == ENOMEM) {
            send_message(PIPE_CRASH, &(Crash){.signal = SIGABRT, .out_of_memory = 1},
                         sizeof(Crash));
            return;
        }
        send_message(PIPE_EXCHANGE, reply.bytes, reply.size);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "netlab-peer is started by netlab, not by hand\n");
        return EXIT_FAILURE;
    }
    /* Unbuffered, so that what was printed just before a crash is not lost. */
    setvbuf(stdout, NULL, _IONBF, 0);
    crash_catch(report_crash);
    send_message(PIPE_READY, "", 0);

    /* Loading can already run lab code, so it waits until the referee has seen us start. */
    Problem problem = {"out of memory"};
    char go = 0;
    if (read(FD_REQUESTS, &go, 1) != 1) {
        return EXIT_FAILURE;
    }
    Runner *runner = NULL;
    if (crash_load(&loaded, argv[1], (uint8_t)strtoul(argv[2], NULL, 10), &problem)) {
        runner = runner_create(loaded.program);
    }
    if (runner == NULL) {
        send_message(PIPE_BROKE, &problem, sizeof problem);
        return EXIT_FAILURE;
    }
    serve(runner);
    _exit(EXIT_SUCCESS);
}
