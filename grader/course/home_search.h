/* Finds the course that this program belongs to, and its user's workspace. */
#ifndef GRADER_COURSE_HOME_SEARCH_H
#define GRADER_COURSE_HOME_SEARCH_H

#include "grader/course/home.h"

bool home_find(Home *home, Problem *problem);

#endif
