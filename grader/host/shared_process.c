#include "grader/host/shared_process.h"

#include "base/integers.h"
#include "grader/compile/sandbox_rules.h"
#include "grader/host/crash_report.h"
#include "grader/host/peer_assignment.h"
#include "sim/run.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { FD_RECORDING = 3, BUFFER_BYTES = 64 * 1024 };

/* The simulator and the peers together may allocate less than one peer in a process of its own. So
 * code that is over its limit there cannot pass here. */
enum { SHARED_MEMORY_MB = PEER_MEMORY_MB * 3 / 4 };

static void send_and_clear(GString *pending) {
    for (size_t sent = 0; sent < pending->len;) {
        const ssize_t wrote = write(FD_RECORDING, pending->str + sent, pending->len - sent);
        if (wrote <= 0) {
            _exit(EXIT_FAILURE);
        }
        sent += (size_t)wrote;
    }
    g_string_truncate(pending, 0);
}

static void after_step(void *watcher, const Frame *frame) {
    (void)frame;
    GString *pending = watcher;
    if (errno == ENOMEM) {
        _exit(EXIT_FAILURE);
    }
    if (pending->len >= BUFFER_BYTES / 2) {
        send_and_clear(pending);
    }
}

/* The recording goes through a string, because the sandbox refuses a call that fdopen makes. */
static bool play_in_child(const void *context) {
    const SharedMatch *match = context;
    g_autoptr(GString) pending = g_string_sized_new(BUFFER_BYTES);
    FILE *recording = system_open_appender(pending);
    Loaded loaded;
    if (recording == NULL ||
        !crash_load(&loaded, match->library->path, match->library->stage, &(Problem){""})) {
        return false;
    }
    LocalHost peers = {0};
    for (NodeId node = 0; node < MAX_NODES; node++) {
        peers.programs[node] = loaded.program;
    }
    const RunPlan plan = {.scenario = match->scenario,
                          .seed = match->seed,
                          .host = local_host(&peers),
                          .recording = recording,
                          .watch = after_step,
                          .watcher = pending};
    errno = 0;
    const bool was_played = run_match(&plan, &(Hash){0}, &(Fault){0});
    const bool is_closed = fclose(recording) == 0;
    send_and_clear(pending);
    return was_played && is_closed;
}

/* Returns false if the child is stuck, or prints. Data arrives at most once a step, so the watchdog
 * is at least as strict as the process host's. */
static bool copy_recording(pid_t child, int from, int output, FILE *to) {
    const Watchdog fresh = {.pid = child, .cpu_limit_us = STEP_CPU_US};
    Watchdog watchdog = fresh;
    char buffer[BUFFER_BYTES];
    while (watchdog_look(&watchdog) == WATCH_FINE) {
        struct pollfd fds[] = {{from, POLLIN, 0}, {output, POLLIN, 0}};
        poll(fds, COUNT_OF(fds), WATCH_EVERY_MS);
        if (fds[1].revents != 0 && read(output, buffer, sizeof buffer) > 0) {
            return false;
        }
        if (fds[0].revents != 0) {
            const ssize_t got = read(from, buffer, sizeof buffer);
            if (got <= 0) {
                return got == 0;
            }
            fwrite(buffer, 1, (size_t)got, to);
            watchdog = fresh;
        }
    }
    return false;
}

static pid_t start_child(const SharedMatch *match, int output, int recording) {
    ProcessState own;
    if (!system_process_state(getpid(), &own)) {
        return -1;
    }
    Sandbox sandbox = {0};
    sandbox_for_running(&sandbox, match->home, match->library->path);
    const Limits limits = {peer_cpu_seconds(match->scenario->duration_us),
                           (uint32_t)own.mapped_mb + SHARED_MEMORY_MB};
    return process_start_function(play_in_child, match, limits, &sandbox,
                                  (int[]){output, output, recording}, FD_RECORDING);
}

bool shared_process_record(const SharedMatch *match, FILE *recording) {
    int output[2] = {-1, -1};
    int frames[2] = {-1, -1};
    Problem ignored; /* the process host will meet the same problem, and report it */
    const bool has_pipes = pipe_open(output, &ignored) && pipe_open(frames, &ignored);
    const pid_t child = has_pipes ? start_child(match, output[1], frames[1]) : -1;
    close(output[1]);
    close(frames[1]);
    const bool is_whole = child > 0 && copy_recording(child, frames[0], output[0], recording);
    close(output[0]);
    close(frames[0]);
    /* A child that has exited keeps its status. One that only closed its pipe must not go on. */
    return child > 0 && process_end(child, true) == 0 && is_whole;
}
