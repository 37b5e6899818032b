/* Finds files that lab code includes, and that a hand-in cannot hold. */
#ifndef GRADER_COURSE_UNPACKABLE_INCLUDES_H
#define GRADER_COURSE_UNPACKABLE_INCLUDES_H

#include "grader/course/sources.h"

#include <glib.h>

/* Adds a sentence to `message` for each file that one of these modules includes from outside its
 * folder of labs, and that the marker's copy of the course will not have. */
void omissions_describe(const Home *home, const Sources *sources, ModuleSet modules,
                        GString *message);

#endif
