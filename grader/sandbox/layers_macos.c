#include "grader/sandbox/layers.h"

#include <errno.h>

SandboxLayers sandbox_layers_offered(void) {
    return 0;
}

static bool is_not_offered(const Sandbox *sandbox) {
    (void)sandbox;
    errno = ENOTSUP;
    return false;
}

bool sandbox_drop_privileges(const Sandbox *sandbox, bool may_be_nobody) {
    (void)may_be_nobody;
    return is_not_offered(sandbox);
}

bool sandbox_restrict_files(const Sandbox *sandbox) {
    return is_not_offered(sandbox);
}

bool sandbox_restrict_calls(const Sandbox *sandbox) {
    return is_not_offered(sandbox);
}
