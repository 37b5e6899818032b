#include "grader/os/locks.h"

#include "grader/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>

/* Each lock here lasts as long as its descriptor, which is never closed. */
LockEnd folder_lock(const char *folder, Problem *problem) {
    if (!folder_make(folder, problem)) {
        return LOCK_UNWRITABLE;
    }
    const int file = open(path_join(folder, ".lock"), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0) {
        problem_set(problem, "cannot write in %.900s: %s", folder, strerror(errno));
        return LOCK_UNWRITABLE;
    }
    if (fcntl(file, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}) != 0 &&
        (errno == EAGAIN || errno == EACCES)) {
        problem_set(problem, "another netlab is writing in %.900s", folder);
        return LOCK_IN_USE;
    }
    return LOCK_TAKEN;
}

void folder_wait_for_turn(const char *folder) {
    const int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        flock(file, LOCK_EX);
    }
}
