#include "grader/os/system.h"

#include <glib.h>
#include <libproc.h>
#include <mach/mach_time.h>
#include <stdlib.h>
#include <sys/select.h>
#include <unistd.h>

bool system_has_display(void) {
    return getenv("SSH_CONNECTION") == NULL;
}

const Toolchain system_toolchain = {"_", "-Wl,-undefined,error", "atos -o"};

bool system_process_state(pid_t pid, ProcessState *state) {
    struct proc_taskinfo task;
    mach_timebase_info_data_t nanoseconds;
    if (proc_pidinfo(pid, PROC_PIDTASKINFO, 0, &task, sizeof task) != sizeof task) {
        return false;
    }
    mach_timebase_info(&nanoseconds);
    const uint64_t used = task.pti_total_user + task.pti_total_system;
    state->cpu_us = (Micros)(used * nanoseconds.numer / nanoseconds.denom / 1000);
    state->memory_mb = task.pti_resident_size >> 20;
    state->mapped_mb = task.pti_virtual_size >> 20;
    state->is_asleep = task.pti_numrunning == 0;
    return true;
}

/* macOS has neither. A child whose parent has died ends when its pipe closes, or at its CPU limit.
 */
void system_prepare_child(void) {
}

/* macOS does so already. */
void system_tune_allocator(void) {
}

const char *system_own_path(void) {
    char path[PROC_PIDPATHINFO_MAXSIZE];
    return proc_pidpath(getpid(), path, sizeof path) > 0 ? text_keep(path) : NULL;
}

const char *system_absolute_for_child(const char *path) {
    return path_absolute(path);
}

void system_close_from(int first) {
    for (int descriptor = first; descriptor < FD_SETSIZE; descriptor++) {
        close(descriptor);
    }
}

size_t system_cores(void) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
}

static int append(void *string, const char *more, int size) {
    g_string_append_len(string, more, size);
    return size;
}

FILE *system_open_appender(void *string) {
    return fwopen(string, append);
}
