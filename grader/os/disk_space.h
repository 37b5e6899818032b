/* Tells a disk that is full from a fault in what was being written. */
#ifndef GRADER_OS_DISK_SPACE_H
#define GRADER_OS_DISK_SPACE_H

#include "base/problem.h"

/* Whether a value of errno blames the disk, and not the file's name. */
bool disk_space_is_error(int error);

/* Whether a tool's messages end a line with the words for a full disk or quota. */
bool disk_space_is_complaint(const char *messages);

/* Finds out whether a folder can take a few more files, of a few megabytes in all. It tries, since
 * no figure that a disk gives allows for quotas.
 */
bool disk_space_check(const char *folder, Problem *problem);

#endif
