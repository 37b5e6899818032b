/* What a sandbox allows, and the layers that can enforce it. */
#ifndef GRADER_SANDBOX_PROFILE_H
#define GRADER_SANDBOX_PROFILE_H

#include "grader/os/args.h"

#include <stdint.h>
#include <sys/types.h>

typedef enum {
    SANDBOX_LANDLOCK,
    SANDBOX_SECCOMP,
    SANDBOX_RLIMITS,
    SANDBOX_NO_PRIVILEGES, /* it has none of root's powers, and can gain none */
    SANDBOX_NOBODY,        /* it runs as that user, which only root can arrange */
    SANDBOX_LAYER_COUNT,
} SandboxLayer;

/* Bit N is set if layer N is in the set. */
typedef uint32_t SandboxLayers;

#define SANDBOX_LAYER(layer) (UINT32_C(1) << (layer))
#define NEEDED_LAYERS                                                                              \
    (SANDBOX_LAYER(SANDBOX_LANDLOCK) | SANDBOX_LAYER(SANDBOX_SECCOMP) |                            \
     SANDBOX_LAYER(SANDBOX_RLIMITS) | SANDBOX_LAYER(SANDBOX_NO_PRIVILEGES))

typedef enum {
    SANDBOX_NONE,
    SANDBOX_TOOL,     /* a compiler or the like, which starts parts of itself and writes a file */
    SANDBOX_LAB_CODE, /* it computes, and uses the pipes that it was given */
} SandboxKind;

/* All zeros confines nothing. */
typedef struct {
    SandboxKind kind;
    Args reads; /* files and folders that it may read, besides the system's libraries and tools */
    const char *scratch; /* the one folder that it may write in, and its TMPDIR; or NULL */
    uid_t owner;         /* whom root becomes, if the user nobody cannot reach those */
} Sandbox;

#endif
