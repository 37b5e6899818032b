/* Finds the code that --from names. */
#ifndef GRADER_COURSE_SOURCE_SEARCH_H
#define GRADER_COURSE_SOURCE_SEARCH_H

#include "grader/course/sources.h"

/* `from` is a folder laid out like labs/, or a hand-in. "labs" and "solutions" name the course's
 * own from anywhere, and "alternative" names its second solutions. Any other folder is refused if
 * its code is a link to something outside it. */
bool sources_find(Sources *sources, const Home *home, const char *from, Problem *problem);

#endif
