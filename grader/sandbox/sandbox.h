/* Confines a child process before it runs its program. docs/confinement.md says what that promises.
 */
#ifndef GRADER_SANDBOX_SANDBOX_H
#define GRADER_SANDBOX_SANDBOX_H

#include "grader/os/text.h"
#include "grader/sandbox/profile.h"

const char *sandbox_layer_name(SandboxLayer layer);

/* "landlock, seccomp", or "none". */
const char *sandbox_layers_list(SandboxLayers layers);

/* For a new child. Returns false, with errno set, if an available layer cannot be applied. */
bool sandbox_enter(const Sandbox *sandbox);

/* The layers that would be in force in this sandbox. */
SandboxLayers sandbox_layers(const Sandbox *sandbox);

#endif
