/* Files that a test writes for itself, in a folder that is removed at the end. */
#ifndef TESTING_SCRATCH_H
#define TESTING_SCRATCH_H

#include "testing/expect.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* These two are for cmocka_run_group_tests. In between, the folder is the current one. */
static inline int scratch_enter(void **state) {
    static char folder[] = "/tmp/netlab-test-XXXXXX";
    *state = folder;
    return mkdtemp(folder) != NULL ? chdir(folder) : -1;
}

static inline int scratch_remove(const char *path, const struct stat *status, int kind,
                                 struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static inline int scratch_leave(void **state) {
    enum { OPEN_FOLDERS = 8 };
    return nftw(*state, scratch_remove, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static inline void scratch_write_bytes(const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    expect(file != NULL, "cannot write %s", name);
    fwrite(bytes, 1, size, file);
    assert_int_equal(fclose(file), 0);
}

static inline void scratch_write(const char *name, const char *text) {
    scratch_write_bytes(name, text, strlen(text));
}

#endif
