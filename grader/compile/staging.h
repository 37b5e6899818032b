/* Compiles a normalized copy of lab code that a compiler cannot read as it was saved. Messages,
 * assertions and debug information still name the student's own files. */
#ifndef GRADER_COMPILE_STAGING_H
#define GRADER_COMPILE_STAGING_H

#include "grader/course/home.h"
#include "grader/os/job.h"

/* Adds a source file to a compiler's arguments, with any flag that it needs. If it needs a copy,
 * that is written in the job's scratch folder, and is added instead. */
bool staging_add_source(Job *job, const Home *home, const char *source, Problem *problem);

/* Rewrites the finished job's output, so that it names the originals in place of the copies. */
void staging_restore_paths(Job *job, const char *source);

#endif
