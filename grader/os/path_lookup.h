/* Paths as macOS and Windows read them, where case does not matter. */
#ifndef GRADER_OS_PATH_LOOKUP_H
#define GRADER_OS_PATH_LOOKUP_H

#include "grader/os/files.h"

/* Removes each "." and "name/..", without looking at the disk: "a/./b/../c" gives "a/c". */
const char *path_normalize(const char *path);

/* Whether a normalized path names something under the folder that it is relative to. */
bool path_stays_inside(const char *normalized);

/* Whether two paths differ at most in case, and in how their accents are encoded. */
bool path_equals_any_case(const char *a, const char *b);

/* Finds the file at `relative` under `folder`, in that spelling or else in any case. Sets `found`
 * to its normalized path below the folder. A path that leaves the folder is never found. */
bool path_find_any_case(const char *folder, const char *relative, const char **found);

/* Whether a file exists, and is still under `folder` once every link in both is followed. */
bool path_resolves_inside(const char *folder, const char *path);

#endif
