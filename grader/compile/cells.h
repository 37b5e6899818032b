/* What each program that touches lab code may reach. */
#ifndef GRADER_COMPILE_CELLS_H
#define GRADER_COMPILE_CELLS_H

#include "grader/course/home.h"
#include "grader/os/cell.h"

/* The compiler reads the course's headers, and the folder that the source is from. */
void cells_for_compiling(Cell *cell, const Home *home, const char *folder, const char *source);

/* A linker or the like reads what the compiler made. Call this once for each file. */
void cells_for_reading(Cell *cell, const Home *home, const char *file);

/* A program with lab code in it reads only itself. */
void cells_for_running(Cell *cell, const Home *home, const char *program);

/* What is in force in those, on this system. */
GuardSet cells_compiling_guards(const Home *home, const char *folder);
GuardSet cells_running_guards(const Home *home);

#endif
