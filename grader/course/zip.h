/* Zip files, through libarchive. */
#ifndef GRADER_COURSE_ZIP_H
#define GRADER_COURSE_ZIP_H

#include "grader/os/files.h"

struct archive;
struct archive_entry;

/* A reader for the caller to free, that knows zip files and names in UTF-8. NULL if memory runs
 * out. */
struct archive *zip_reader(void);

/* An entry's path, with slashes where Windows PowerShell writes backslashes. It is empty if it
 * cannot be read, and is not safe to write to. */
const char *zip_entry_path(struct archive_entry *entry);

typedef struct {
    struct archive *archive;
    AtomicFile atomic;
} Zip;

/* Starts a file. It records no times, so the same entries give the same bytes. */
bool zip_open(Zip *zip, const char *path, Problem *problem);

/* An entry that starts with "#!" can be run. */
bool zip_add(Zip *zip, const char *name, const char *bytes, size_t size, Problem *problem);
bool zip_add_file(Zip *zip, const char *name, const char *path, size_t max_size, Problem *problem);

/* Gives the file its name if `is_whole`, and otherwise throws it away and returns false. */
bool zip_close(Zip *zip, bool is_whole, Problem *problem);

#endif
