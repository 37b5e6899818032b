/* The layers that a sandbox is built from. The files *_linux.c provide them, and
 * layers_macos.c has none. Each applies to the calling process, for good. */
#ifndef GRADER_SANDBOX_LAYERS_H
#define GRADER_SANDBOX_LAYERS_H

#include "grader/sandbox/profile.h"

/* The user and the group that own nothing. */
enum { NOBODY = 65534 };

SandboxLayers sandbox_layers_offered(void);

/* Gives up root, and every capability. */
bool sandbox_drop_privileges(const Sandbox *sandbox, bool may_be_nobody);

/* Landlock. */
bool sandbox_can_restrict_files(void);
bool sandbox_restrict_files(const Sandbox *sandbox);

/* A seccomp filter. */
bool sandbox_can_restrict_calls(void);
bool sandbox_restrict_calls(const Sandbox *sandbox);

#endif
