/* Where this copy of the course is. */
#ifndef GRADER_COURSE_HOME_H
#define GRADER_COURSE_HOME_H

#include "grader/os/files.h"
#include "grader/os/text.h"

typedef struct {
    Path root;  /* "." if that is the current folder, so that paths in messages are short */
    Path build; /* the folder that netlab itself is in */
} Home;

bool home_find(Home *home, Problem *problem);

Path home_path(const Home *home, const char *relative);
Path home_build_path(const Home *home, const char *relative);

/* What to type to run netlab from the current folder. */
Text home_command(const Home *home);

#endif
