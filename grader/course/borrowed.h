/* The modules that a student has borrowed for good. They are listed in a file among their labs. */
#ifndef GRADER_COURSE_BORROWED_H
#define GRADER_COURSE_BORROWED_H

#include "grader/course/sources.h"

const char *borrowed_path(const char *folder);

/* A folder without the file borrows nothing. */
bool borrowed_read(const char *folder, ModuleSet *modules, Problem *problem);
bool borrowed_write(const char *folder, ModuleSet modules, Problem *problem);

#endif
