#include "grader/sandbox/sandbox.h"

#include "grader/os/system.h"
#include "grader/sandbox/layers.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TOOL_FILE_BYTES = 64 << 20 };

extern char **environ;

const char *sandbox_layer_name(SandboxLayer layer) {
    static const char *const names[SANDBOX_LAYER_COUNT] = {"landlock", "seccomp", "rlimits",
                                                           "no-privileges", "nobody"};
    return names[layer];
}

const char *sandbox_layers_list(SandboxLayers layers) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (SandboxLayer layer = 0; layer < SANDBOX_LAYER_COUNT; layer++) {
        if ((layers & SANDBOX_LAYER(layer)) != 0) {
            g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "",
                                   sandbox_layer_name(layer));
        }
    }
    g_string_append(list, layers == 0 ? "none" : "");
    return text_keep(list->str);
}

/* NETLAB_WITHOUT names layers to leave off, as on a system that lacks them. */
static SandboxLayers usable_layers(void) {
    const char *without = getenv("NETLAB_WITHOUT");
    SandboxLayers layers = sandbox_layers_offered();
    for (SandboxLayer layer = 0; without != NULL && layer < SANDBOX_LAYER_COUNT; layer++) {
        layers &=
            strstr(without, sandbox_layer_name(layer)) != NULL ? ~SANDBOX_LAYER(layer) : layers;
    }
    return layers | SANDBOX_LAYER(SANDBOX_RLIMITS);
}

/* Lab code sees no variable but the one without which it might not load. */
static void clear_environment(void) {
    static char *kept[2];
    for (char **variable = environ; *variable != NULL; variable++) {
        kept[0] = text_starts(*variable, "LD_LIBRARY_PATH=") ? *variable : kept[0];
    }
    environ = kept;
}

static bool limit_output(const Sandbox *sandbox) {
    if (sandbox->kind == SANDBOX_LAB_CODE) {
        clear_environment();
        return setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0}) == 0 &&
               setrlimit(RLIMIT_NPROC, &(struct rlimit){0, 0}) == 0;
    }
    umask(S_IWGRP | S_IWOTH); /* since another user may have to read what it makes */
    setenv("CCACHE_DISABLE", "1", true);
    /* This fails only if the limit is lower already. */
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){TOOL_FILE_BYTES, TOOL_FILE_BYTES});
    return true;
}

bool sandbox_enter(const Sandbox *sandbox) {
    if (sandbox->scratch != NULL) {
        setenv("TMPDIR", sandbox->scratch, true);
    }
    const SandboxLayers layers = sandbox->kind != SANDBOX_NONE ? usable_layers() : 0;
    if ((layers & SANDBOX_LAYER(SANDBOX_NO_PRIVILEGES)) != 0 &&
        !sandbox_drop_privileges(sandbox, (layers & SANDBOX_LAYER(SANDBOX_NOBODY)) != 0)) {
        return false;
    }
    system_prepare_child(); /* a change of user would undo it, and the filter forbids it */
    return (sandbox->kind == SANDBOX_NONE || limit_output(sandbox)) &&
           ((layers & SANDBOX_LAYER(SANDBOX_LANDLOCK)) == 0 || sandbox_restrict_files(sandbox)) &&
           ((layers & SANDBOX_LAYER(SANDBOX_SECCOMP)) == 0 || sandbox_restrict_calls(sandbox));
}

/* Only trying can tell, and a child has to try, since there is no way back. */
static bool would_be_nobody(const Sandbox *sandbox) {
    const pid_t pid = fork();
    if (pid == 0) {
        _exit(sandbox_drop_privileges(sandbox, true) && getuid() == NOBODY ? EXIT_SUCCESS
                                                                           : EXIT_FAILURE);
    }
    int status = -1;
    while (pid > 0 && waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

SandboxLayers sandbox_layers(const Sandbox *sandbox) {
    const SandboxLayers layers = usable_layers();
    const SandboxLayers both = SANDBOX_LAYER(SANDBOX_NOBODY) | SANDBOX_LAYER(SANDBOX_NO_PRIVILEGES);
    return (layers & both) == both && would_be_nobody(sandbox)
               ? layers
               : layers & ~SANDBOX_LAYER(SANDBOX_NOBODY);
}
