/* Finds changes to the course's own code. A hand-in leaves them out, so they would make the score
 * on a student's machine differ from the mark. */
#ifndef GRADER_COURSE_ORIGINALS_H
#define GRADER_COURSE_ORIGINALS_H

#include "grader/course/home.h"

/* Compares the code that lab files are built with against the copies that a release keeps. In the
 * staff's tree it asks git instead. Returns false if a file was edited, added or removed, and then
 * `problem` names the files and says how to restore them. */
bool originals_check(const Home *home, Problem *problem);

#endif
