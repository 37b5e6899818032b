/* A class's hand-ins as they came: a course system's zip, or a folder with an entry for each
 * student. This finds out whose each entry is. */
#ifndef GRADER_CLASS_DOWNLOAD_DOWNLOAD_H
#define GRADER_CLASS_DOWNLOAD_DOWNLOAD_H

#include "base/hash.h"
#include "grader/class/download/upload_name.h"
#include "grader/os/files.h"

enum { MAX_STUDENTS = 20000, DOWNLOAD_MAX_MB = 8192, DOWNLOAD_MAX_ENTRIES = 500000 };

typedef struct {
    const char *folder;
    Upload *uploads; /* each student's are together */
    size_t upload_count;
    Student *students;     /* by system, and then by id or name */
    size_t *first_uploads; /* for each student, and then the count */
    size_t student_count;
    json_t *unmatched; /* an array, with a line about each thing that has no owner */
    bool is_disk_full; /* why it could not be opened */
} Download;

/* An archive is unpacked into `scratch`. It must be closed even after a failure. */
bool download_open(Download *download, const char *path, const char *scratch, Problem *problem);

/* A download of the one file or folder at `path`. `upload` says whose it is. */
bool download_open_one(Download *download, const char *path, const Upload *upload,
                       Problem *problem);

void download_close(Download *download);

/* Of some students' uploads: their names and all that is in them, but not their times. */
Hash download_fingerprint(const Download *download, size_t first_student, size_t count);

/* Whether this is what an operating system leaves about, such as __MACOSX or .DS_Store. */
bool is_litter(const char *name);

#endif
