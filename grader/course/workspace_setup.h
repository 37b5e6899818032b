/* Makes and finds the workspace of a student whose course is installed. It has their own labs/ and
 * build/, and links that make the rest look as it does in a checkout. */
#ifndef GRADER_COURSE_WORKSPACE_SETUP_H
#define GRADER_COURSE_WORKSPACE_SETUP_H

#include "grader/course/home.h"

/* Makes one in a folder that is new or empty. If that fails, the folder is left as it was. */
bool workspace_init(const Home *home, const char *folder, Problem *problem);

/* The top of the one that the current folder is in, or NULL. */
const char *workspace_find_root(void);

/* Makes any of its links that is missing, or that leads to another copy of the course. */
bool workspace_link(const Home *home, const char *folder, Problem *problem);

#endif
