/* What POSIX does not cover. system_linux.c or system_macos.c provides it. */
#ifndef GRADER_OS_SYSTEM_H
#define GRADER_OS_SYSTEM_H

#include "base/micros.h"
#include "grader/os/files.h"

#include <sys/types.h>

typedef struct {
    Micros cpu_us;
    uint64_t memory_mb; /* resident */
    uint64_t mapped_mb; /* the size of its address space */
    bool is_asleep;     /* waiting for something to happen, not for its turn on a busy CPU */
} ProcessState;

/* Returns false if the process is gone. */
bool system_process_state(pid_t pid, ProcessState *state);

/* Called in a new child before it runs its program. Where the system can, the child will die with
 * its parent, and its memory is laid out the same way every time. */
void system_prepare_child(void);

/* Called once, at the start. A match's structs have room for the largest case and are mostly never
 * touched, so this has large blocks come straight from the kernel, which clears a page only when it
 * is first used. */
void system_tune_allocator(void);

/* This program's own file, or NULL if it cannot be found. */
const char *system_own_path(void);

/* An absolute name for a file, for a child that has this process's current folder. Where the system
 * can, it does not pass through the folders above that one, which a confined child may not enter.
 */
const char *system_absolute_for_child(const char *path);

/* A stream that appends to a GString, or NULL. glibc's open_memstream copies and clears its whole
 * buffer as it grows, which is slow for a recording. */
FILE *system_open_appender(void *string);

/* Whether a window would be seen. */
bool system_has_display(void);

/* How many cores this process may use. */
size_t system_cores(void);

/* Closes every descriptor from this one up. */
void system_close_from(int first);

typedef struct {
    const char *symbol_prefix; /* what the compiler puts before a C name */
    const char *no_undefined;  /* has the linker refuse a library with a missing function */
    const char *symbolizer; /* with a library and offsets after it, prints "file:line" for each */
} Toolchain;

extern const Toolchain system_toolchain;

#endif
