/* Tells a disk that is full from a fault in what was being written. */
#ifndef GRADER_OS_ROOM_H
#define GRADER_OS_ROOM_H

#include "base/problem.h"

/* Whether a value of errno blames the disk, and not the file's name. */
bool room_is_disks_error(int error);

/* Whether a tool's messages end a line with the words for a full disk or quota. */
bool room_is_complaint(const char *messages);

/* Finds out whether a folder can take a few more files, of a few megabytes in all. It tries, since
 * no figure that a disk gives allows for quotas.
 */
bool room_try(const char *folder, Problem *problem);

#endif
