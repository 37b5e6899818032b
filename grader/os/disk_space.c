#include "grader/os/disk_space.h"

#include "grader/os/text.h"
#include "grader/os/tree.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { TRIAL_FILES = 8, TRIAL_BYTES = 512 * 1024 };

bool disk_space_is_error(int error) {
    return error == ENOSPC || error == EDQUOT || error == EROFS || error == EIO;
}

/* The assembler puts the words in quotes. */
static bool ends_a_line(const char *messages, int error) {
    return strstr(messages, text_format("%s\n", strerror(error))) != NULL ||
           strstr(messages, text_format("%s'\n", strerror(error))) != NULL;
}

bool disk_space_is_complaint(const char *messages) {
    return ends_a_line(messages, ENOSPC) || ends_a_line(messages, EDQUOT);
}

bool disk_space_check(const char *folder, Problem *problem) {
    const char *trial = path_temporary(path_join(folder, "room"));
    char *bytes = calloc(1, TRIAL_BYTES);
    bool has_room = bytes != NULL || problem_set(problem, "out of memory");
    for (int i = 0; has_room && i < TRIAL_FILES; i++) {
        has_room = file_write(text_format("%s/%d", trial, i), bytes, TRIAL_BYTES, problem);
    }
    tree_remove(trial);
    free(bytes);
    return has_room;
}
