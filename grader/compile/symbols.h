/* A peer has no socket, clock, file, rand() or mutable global. This reads the symbols of compiled
 * lab code, and names the first that breaks that rule.
 *
 * It is there to teach, not to guard: assembly can get round it. */
#ifndef GRADER_COMPILE_SYMBOLS_H
#define GRADER_COMPILE_SYMBOLS_H

#include "grader/compile/compiler.h"

/* `library` is the units linked with the course's code, so what it still lacks is the system's.
 * Also finds out whether the units use any function that prints. */
BuildEnd symbols_check(const Compiler *compiler, Unit *units, size_t count, const char *library,
                       bool *prints);

#endif
