/* build.mk defines the NETLAB_ macros. */
#include "grader/compile/toolchain.h"

#include <string.h>

bool toolchain_check(Problem *problem) {
    static const char flag[] = "-ftrivial-auto-var-init=zero";
    return strstr(NETLAB_LAB_FLAGS, flag) != NULL ||
           problem_set(
               problem,
               "the compiler '%.300s' lacks %s, so code that reads an uninitialized "
               "variable may score differently on another machine; build netlab with gcc 12 "
               "or later, or with clang, as in 'make headless CC=gcc-12'",
               NETLAB_CC, flag);
}
