/* Paths and whole files. A path that is returned is in the string pool; see text.h. */
#ifndef GRADER_OS_FILES_H
#define GRADER_OS_FILES_H

#include "base/problem.h"
#include "grader/os/text.h"

#include <stddef.h>
#include <stdio.h>

/* "folder/name", or just "name" if the folder is ".". */
const char *path_join(const char *folder, const char *name);

const char *path_parent(const char *path);

/* The part after the last slash. It points into `path`. */
const char *path_name(const char *path);

/* The same place, named from the root. It need not exist. */
const char *path_absolute(const char *path);

/* A name beside `path` that no other process is using. */
const char *path_temporary(const char *path);

bool is_file(const char *path);
bool is_folder(const char *path);
bool is_same_file(const char *a, const char *b);

/* Makes a folder, and any above it that are missing. On failure errno is set too. */
bool folder_make(const char *path, Problem *problem);

/* Makes a symbolic link. */
bool link_make(const char *target, const char *path, Problem *problem);

/* Reads a file, and adds a zero byte. The caller frees it. Returns NULL on failure. */
char *file_read(const char *path, size_t max_size, size_t *size, Problem *problem);

/* Writes all of a file to a stream. Returns false if it cannot be read. */
bool file_copy_to(const char *path, FILE *to);

/* Makes any folders that are needed. The copy appears whole or not at all. */
bool file_copy(const char *from, const char *to, Problem *problem);

/* A file that is being written under a temporary name, so that it appears whole or not at all. */
typedef struct {
    FILE *file;
    const char *path, *temporary;
} AtomicFile;

bool atomic_file_open(AtomicFile *atomic, const char *path, Problem *problem);

/* Whether all that was written has gone to the disk. If not, the file can only be discarded. */
bool atomic_file_flush(AtomicFile *atomic, Problem *problem);

/* Closes the temporary file, and gives it its real name. If that fails, it is removed. */
bool atomic_file_commit(AtomicFile *atomic, Problem *problem);

void atomic_file_discard(AtomicFile *atomic);

bool file_write(const char *path, const void *bytes, size_t size, Problem *problem);

#endif
