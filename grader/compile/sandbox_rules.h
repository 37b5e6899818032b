/* What each program that touches lab code may reach. */
#ifndef GRADER_COMPILE_SANDBOX_RULES_H
#define GRADER_COMPILE_SANDBOX_RULES_H

#include "grader/course/home.h"
#include "grader/sandbox/sandbox.h"

/* The compiler reads the course's headers, and the folder that the source is from. */
void sandbox_for_compiling(Sandbox *sandbox, const Home *home, const char *folder,
                           const char *source);

/* A linker or the like reads what the compiler made. Call this once for each file. */
void sandbox_for_reading(Sandbox *sandbox, const Home *home, const char *file);

/* A program with lab code in it reads only itself. */
void sandbox_for_running(Sandbox *sandbox, const Home *home, const char *program);

/* What is in force in those, on this system. */
SandboxLayers sandbox_layers_for_compiling(const Home *home, const char *folder);
SandboxLayers sandbox_layers_for_running(const Home *home);

#endif
