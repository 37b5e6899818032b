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
    Path root;     /* has common/ and solutions/ */
    Path programs; /* the folder that netlab itself is in */
    Path own;      /* has the user's labs/ and course file; empty outside a workspace */
    Path build;    /* for all that netlab writes of its own accord */
    Path work; /* for the cache and the failed matches: the build folder, unless it is changed */
    bool is_installed;
} Home;

/* With absolute paths, for use from another folder. */
Home home_absolute(const Home *home);

/* False for an installed course that is run outside any workspace. */
bool home_has_labs(const Home *home);

Path home_path(const Home *home, const char *relative);
Path home_program_path(const Home *home, const char *name);
Path home_build_path(const Home *home, const char *relative);
Path home_work_path(const Home *home, const char *relative);

/* The user's labs/. Outside a workspace it is the course's, which is only to be read. */
Path home_labs(const Home *home);

/* A file in one lab's folder there. */
Path home_lab_path(const Home *home, uint8_t lab, const char *name);

/* The folder of a lab's unit tests. */
Path home_tests_path(const Home *home, uint8_t lab);

/* The usual place of the course file. Outside a workspace that is the current folder. */
Path home_course_file(const Home *home);
#define COURSE_FILE "course.ini"

/* The part of it that a release or an installed course has, below the root. */
#define PUBLIC_COURSE_FILE "labs/.course.ini"

/* A file that `release` made from the reference, for a copy that lacks it. */
Path home_recorded_path(const Home *home, const char *name);

/* What to type to run netlab from the current folder. */
Text home_command(const Home *home);

#endif
