/* A folder that stands in for a student's copy of the course. Grading happens inside it, so every
 * path and command in a result is as it would be at home, and no two students share a cache. */
#ifndef GRADER_CLASS_GRADING_DIR_H
#define GRADER_CLASS_GRADING_DIR_H

#include "grader/course/job_lock.h"

/* Makes it, around any labs/ that is already in it, and makes it the current folder of this
 * process. Sets `in_grading_dir` to the course as it is seen from there. */
bool grading_dir_enter(const Home *home, const char *folder, Home *in_grading_dir,
                       Problem *problem);

/* Gives labs/ a link to one lab's unit tests. */
bool grading_dir_add_tests(const Home *home, uint8_t lab, Problem *problem);

/* Takes a folder under build/ for the grading directories of the job that writes to `out`, and
 * empties it of what an earlier try left. The caller removes it. */
LockEnd grading_dirs_lock(const Home *home, const char *out, const char **folder, Problem *problem);

#endif
