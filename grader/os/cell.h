/* Confines a child process before it runs its program. docs/confinement.md says what that promises.
 */
#ifndef GRADER_OS_CELL_H
#define GRADER_OS_CELL_H

#include "grader/os/args.h"
#include "grader/os/text.h"

#include <stdint.h>
#include <sys/types.h>

typedef enum {
    GUARD_LANDLOCK,
    GUARD_SECCOMP,
    GUARD_RLIMITS,
    GUARD_NO_PRIVILEGES, /* it has none of root's powers, and can gain none */
    GUARD_NOBODY,        /* it runs as that user, which only root can arrange */
    GUARD_COUNT,
} Guard;

/* Bit N is set if guard N is in the set. */
typedef uint32_t GuardSet;

#define GUARD(guard) (UINT32_C(1) << (guard))
#define NEEDED_GUARDS                                                                              \
    (GUARD(GUARD_LANDLOCK) | GUARD(GUARD_SECCOMP) | GUARD(GUARD_RLIMITS) |                         \
     GUARD(GUARD_NO_PRIVILEGES))

const char *guard_name(Guard guard);

/* "landlock, seccomp", or "none". */
Text guards_list(GuardSet guards);

typedef enum {
    CELL_NONE,
    CELL_TOOL,     /* a compiler or the like, which starts parts of itself and writes a file */
    CELL_LAB_CODE, /* it computes, and uses the pipes that it was given */
} CellKind;

/* All zeros confines nothing. */
typedef struct {
    CellKind kind;
    Args reads;   /* files and folders that it may read, besides the system's libraries and tools */
    Path scratch; /* the one folder that it may write in, and its TMPDIR; or empty */
    uid_t owner;  /* whom root becomes, if the user nobody cannot reach those */
} Cell;

/* For a new child. Returns false, with errno set, if a guard that the system has will not go on. */
bool cell_enter(const Cell *cell);

/* The guards that would be in force in this cell. */
GuardSet cell_guards(const Cell *cell);

#endif
