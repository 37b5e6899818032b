/* The guards that a cell is built from. The files guard_*_linux.c provide them, and
 * guards_macos.c has none. Each applies to the calling process, for good. */
#ifndef GRADER_OS_GUARDS_H
#define GRADER_OS_GUARDS_H

#include "grader/os/cell.h"

/* The user and the group that own nothing. */
enum { NOBODY = 65534 };

GuardSet guards_offered(void);

/* Gives up root, and every capability. */
bool guard_user(const Cell *cell, bool may_be_nobody);

/* Landlock. */
bool guard_files_is_offered(void);
bool guard_files(const Cell *cell);

/* A seccomp filter. */
bool guard_calls_is_offered(void);
bool guard_calls(const Cell *cell);

#endif
