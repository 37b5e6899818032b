/* The files that the compiler really read, which include those that a macro named. */
#ifndef GRADER_COMPILE_DEPENDENCIES_H
#define GRADER_COMPILE_DEPENDENCIES_H

#include "grader/course/home.h"
#include "grader/os/job.h"

/* Makes a compile job list them, in its scratch folder. */
void dependencies_request(Job *job);

/* Fails a job that succeeded, and says why in its output, if one of them is under solutions/.
 * Landlock prevents that too, but not every system has it. */
void dependencies_forbid_reference(Job *job, const Home *home);

#endif
