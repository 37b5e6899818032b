#define _GNU_SOURCE /* NOLINT: dladdr is in every libc that we know of, but not in POSIX */
#include "grader/host/crash.h"

#include "base/integers.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <stdio.h>

enum { HANDLER_STACK_BYTES = 256 * 1024, MAX_LIBRARY_BYTES = 16 * 1024 * 1024, MAX_FRAMES = 64 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,
                                    SIGABRT, SIGTRAP, SIGXCPU, SIGNAL_WHERE};

bool crash_load(Loaded *loaded, const char *library, uint8_t stage, Problem *problem) {
    char symbol[16];
    snprintf(symbol, sizeof symbol, "stage_%u", stage);
    loaded->handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    loaded->program = loaded->handle != NULL ? dlsym(loaded->handle, symbol) : NULL;
    Dl_info info;
    if (loaded->program == NULL || dladdr(loaded->program, &info) == 0) {
        return problem_set(problem, "cannot load the lab code: %s", dlerror());
    }
    loaded->base = (uintptr_t)info.dli_fbase;
    return true;
}

void crash_unload(Loaded *loaded) {
    if (loaded->handle != NULL) {
        dlclose(loaded->handle);
    }
    *loaded = (Loaded){0};
}

void crash_catch(void (*handler)(int signal)) {
    static char stack[HANDLER_STACK_BYTES];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);

    /* The first backtrace loads a library and allocates, which is not safe inside a handler. */
    void *frame = NULL;
    backtrace(&frame, 1);

    struct sigaction action = {.sa_flags = SA_ONSTACK | SA_NODEFER};
    action.sa_handler = handler != NULL ? handler : SIG_DFL;
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaction(fatal_signals[i], &action, NULL);
    }
}

Crash crash_examine(int signal, uintptr_t library_base) {
    Crash crash = {.signal = signal, .out_of_memory = errno == ENOMEM};
    void *frames[MAX_FRAMES];
    const int count = backtrace(frames, MAX_FRAMES);

    /* Under this function, the handler and the kernel's way back lies the instruction that was
     * interrupted. The rest are return addresses, which point just past their calls. */
    enum { FAULTING_FRAME = 3 };
    for (int i = 0; i < count && crash.depth < MAX_TRACE; i++) {
        const uintptr_t offset = (uintptr_t)frames[i] - library_base;
        if (offset < MAX_LIBRARY_BYTES) {
            crash.trace[crash.depth++] = offset - (i > FAULTING_FRAME);
        }
    }
    return crash;
}
