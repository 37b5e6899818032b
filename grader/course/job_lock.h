/* Keeps two netlabs that share a build folder from writing one long job's output. */
#ifndef GRADER_COURSE_JOB_LOCK_H
#define GRADER_COURSE_JOB_LOCK_H

#include "grader/course/home.h"
#include "grader/os/locks.h"

/* Locks the folder under build/`kind` that stands for the file or folder `out`, and sets `folder`
 * to it. */
LockEnd job_lock_take(const Home *home, const char *kind, const char *out, const char **folder,
                      Problem *problem);

#endif
