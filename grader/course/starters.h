/* The starters as they were given out. labs/.fresh keeps a copy of each. */
#ifndef GRADER_COURSE_STARTERS_H
#define GRADER_COURSE_STARTERS_H

#include "grader/course/sources.h"

const char *starter_path(const Home *home, ModuleId id);

/* Whether any of these modules' files differs from its starter. One that is missing does not. */
bool starters_are_edited(const Home *home, const Sources *sources, ModuleSet modules);

/* Puts a starter back. Sets `kept` to the new name of the file that was there, or to NULL if
 * there was no work in it to keep. */
bool starter_restore(const Home *home, const Sources *sources, ModuleId module, const char **kept,
                     Problem *problem);

#endif
