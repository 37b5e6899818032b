#define _GNU_SOURCE /* NOLINT: for syscall and sched_getaffinity */
#include "grader/os/system.h"

#include <glib.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_set(const char *name) {
    const char *value = getenv(name);
    return value != NULL && value[0] != '\0';
}

bool system_has_display(void) {
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

const Toolchain system_toolchain = {"", "-Wl,--no-undefined", "addr2line -i -e"};

bool system_process_state(pid_t pid, ProcessState *state) {
    enum { STAT_BYTES = 1024, FIELDS_FROM_STATE_TO_UTIME = 11, FIELDS_FROM_STIME_TO_VSIZE = 8 };
    size_t size = 0;
    Problem problem;
    char *stat = file_read(text_format("/proc/%ld/stat", (long)pid), STAT_BYTES, &size, &problem);

    /* The name comes first, in brackets, and may itself hold spaces and brackets. */
    char *field = stat != NULL ? strrchr(stat, ')') : NULL;
    if (field != NULL && field[1] == ' ') {
        field += 2;
        state->is_asleep = *field == 'S' || *field == 'T';
    }
    for (int i = 0; field != NULL && i < FIELDS_FROM_STATE_TO_UTIME; i++) {
        field = strchr(field + 1, ' ');
    }
    const bool found = field != NULL;
    if (found) {
        const int64_t user_ticks = strtoll(field, &field, 10);
        const int64_t system_ticks = strtoll(field, &field, 10);
        state->cpu_us = (user_ticks + system_ticks) * SECOND / sysconf(_SC_CLK_TCK);
        uint64_t bytes = 0;
        for (int i = 0; i < FIELDS_FROM_STIME_TO_VSIZE; i++) {
            bytes = strtoull(field, &field, 10);
        }
        state->mapped_mb = bytes >> 20;
        const uint64_t pages = strtoull(field, &field, 10);
        state->memory_mb = pages * (uint64_t)sysconf(_SC_PAGESIZE) >> 20;
    }
    free(stat);
    return found;
}

void system_prepare_child(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);

    /* Besides making a bug behave the same in every run, this keeps older builds of the address
     * sanitizer from failing at random on newer kernels. A container may refuse it; that is fine.
     */
    const unsigned long only_ask = 0xffffffff;
    personality((unsigned long)personality(only_ask) | ADDR_NO_RANDOMIZE);
}

void system_tune_allocator(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD,
            128 * 1024); /* left alone, glibc raises it as such blocks are freed */
#endif
}

const char *system_own_path(void) {
    return text_take(g_file_read_link("/proc/self/exe", NULL));
}

const char *system_absolute_for_child(const char *path) {
    return text_format("%s%s", path[0] == '/' ? "" : "/proc/self/cwd/", path);
}

void system_close_from(int first) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, ~0U, 0) == 0) {
        return;
    }
#endif
    for (int descriptor = first; descriptor < FD_SETSIZE; descriptor++) {
        close(descriptor);
    }
}

size_t system_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

static ssize_t append(void *string, const char *more, size_t size) {
    g_string_append_len(string, more, (gssize)size);
    return (ssize_t)size;
}

FILE *system_open_appender(void *string) {
    return fopencookie(string, "w", (cookie_io_functions_t){.write = append});
}
