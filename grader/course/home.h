/* Where this copy of the course is. */
#ifndef GRADER_COURSE_HOME_H
#define GRADER_COURSE_HOME_H

#include "grader/os/files.h"
#include "grader/os/text.h"

#include <stdint.h>

typedef struct {
    Path root;  /* "." if that is the current folder, so that paths in messages are short */
    Path build; /* the folder that netlab itself is in */
    Path work;  /* for the cache and the failed matches: the build folder, unless it is changed */
} Home;

bool home_find(Home *home, Problem *problem);

/* The same, for use from another folder. */
Home home_absolute(const Home *home);

Path home_path(const Home *home, const char *relative);
Path home_build_path(const Home *home, const char *relative);

Path home_work_path(const Home *home, const char *relative);

/* The folder of a lab's unit tests. */
Path home_tests_path(const Home *home, uint8_t lab);

/* A file that `release` made from the reference, for a copy that lacks it. */
Path home_recorded_path(const Home *home, const char *name);

/* What to type to run netlab from the current folder. */
Text home_command(const Home *home);

#endif
