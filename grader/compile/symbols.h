/* A peer has no socket, clock, file, rand() or mutable global. This runs the tools that lab_rules.h
 * needs, and names everything that breaks those rules.
 *
 * It is there to teach, not to guard: assembly can get round it. */
#ifndef GRADER_COMPILE_SYMBOLS_H
#define GRADER_COMPILE_SYMBOLS_H

#include "grader/compile/compiler.h"

/* The units have been compiled. Also finds out whether they use any function that prints. */
BuildEnd symbols_check(const Compiler *compiler, Unit *units, size_t count, bool *prints);

#endif
