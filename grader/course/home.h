/* Where the course is, and where its user's files are. In a checkout they are one folder. An
 * installed course is never written to, and its user works in a workspace; see workspace_setup.h.
 */
#ifndef GRADER_COURSE_HOME_H
#define GRADER_COURSE_HOME_H

#include "grader/os/files.h"
#include "grader/os/text.h"

#include <stdint.h>

/* The current folder is named ".", so that paths in messages are short. */
typedef struct {
    const char *root;     /* has common/ and solutions/ */
    const char *programs; /* the folder that netlab itself is in */
    const char *own;      /* has the user's labs/ and course file; NULL outside a workspace */
    const char *build;    /* for all that netlab writes of its own accord */
    const char
        *work; /* for the cache and the failed matches: the build folder, unless it is changed */
    bool is_installed;
} Home;

/* With absolute paths, for use from another folder. */
Home home_absolute(const Home *home);

/* False for an installed course that is run outside any workspace. */
bool home_has_labs(const Home *home);

const char *home_path(const Home *home, const char *relative);
const char *home_program_path(const Home *home, const char *name);
const char *home_build_path(const Home *home, const char *relative);
const char *home_work_path(const Home *home, const char *relative);

/* The user's labs/. Outside a workspace it is the course's, which is only to be read. */
const char *home_labs(const Home *home);

/* A file in one lab's folder there. */
const char *home_lab_path(const Home *home, uint8_t lab, const char *name);

/* The folder of a lab's unit tests. */
const char *home_tests_path(const Home *home, uint8_t lab);

/* The usual place of the course file. Outside a workspace that is the current folder. */
const char *home_course_file(const Home *home);
#define COURSE_FILE "course.ini"

/* The part of it that a release or an installed course has, below the root. */
#define PUBLIC_COURSE_FILE "labs/.course.ini"

/* A file that `release` made from the reference, for a copy that lacks it. */
const char *home_recorded_path(const Home *home, const char *name);

/* What to type to run netlab from the current folder. */
const char *home_command(const Home *home);

#endif
