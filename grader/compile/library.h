/* One stage's peer, as a library that a host can load: lab files linked with the glue. */
#ifndef GRADER_COMPILE_LIBRARY_H
#define GRADER_COMPILE_LIBRARY_H

#include "grader/compile/compiler.h"
#include "grader/course/sources.h"

typedef struct {
    uint8_t stage;
    bool sanitized;
    bool prints; /* its code can write to standard output or error */
    const char *path;
    const char *foreign; /* as in a Compiler */

    size_t unit_count;
    Unit units[MODULE_COUNT]; /* these point into the Sources, which must outlive them */
    ModuleSet refused;        /* the module at fault, if a build was refused and that is known */

    const char *messages; /* warnings, or why the build failed; safe to print */
} Library;

BuildEnd library_build(Library *library, const Home *home, const Sources *sources, uint8_t stage,
                       bool sanitized);

#endif
