/* Keeps two netlabs from changing the same thing. A lock lasts as long as its process, and a disk
 * that has no locks is used without. */
#ifndef GRADER_OS_LOCKS_H
#define GRADER_OS_LOCKS_H

#include "base/problem.h"

typedef enum { LOCK_TAKEN, LOCK_IN_USE, LOCK_UNWRITABLE } LockEnd;

/* Holds a file in a folder, which it makes if need be. Words either failure. */
LockEnd folder_lock(const char *folder, Problem *problem);

/* Waits for any other netlab that has called this to end, so it is for brief commands. It writes
 * nothing. */
void folder_wait_for_turn(const char *folder);

#endif
