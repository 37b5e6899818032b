/* Finds the code that can run, by rules that do not depend on a compiler's optimizer. */
#ifndef GRADER_COMPILE_REACHABILITY_H
#define GRADER_COMPILE_REACHABILITY_H

#include "grader/compile/declarations.h"

/* What to assume of a statement whose condition is constant, but which constants.h cannot compute.
 */
typedef enum { UNDECIDED_IS_DEAD, UNDECIDED_IS_REACHABLE } Undecided;

/* Sets `is_reachable` for each token of a definition, apart from static definitions that nothing
 * reachable uses, and code that a constant condition turns off. Returns false if memory runs out.
 */
bool reachability_mark(const Program *program, Undecided undecided);

#endif
