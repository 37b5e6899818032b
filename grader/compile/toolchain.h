/* Whether the compiler that built this netlab gives the same marks as every other supported one. */
#ifndef GRADER_COMPILE_TOOLCHAIN_H
#define GRADER_COMPILE_TOOLCHAIN_H

#include "base/problem.h"

/* Lab code's uninitialized local variables are filled with zeros. Returns false, with the cause and
 * the fix in `problem`, if this compiler cannot do that. Its scores are then only provisional. */
bool toolchain_check(Problem *problem);

#endif
