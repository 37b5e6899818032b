/* A class's hand-ins as they came: Canvas's or Moodle's zip, or a folder with an entry for each
 * student. This finds out whose each entry is. */
#ifndef GRADER_CLASS_DOWNLOAD_H
#define GRADER_CLASS_DOWNLOAD_H

#include "base/hash.h"
#include "grader/class/student.h"
#include "grader/os/files.h"

enum { MAX_STUDENTS = 20000, DOWNLOAD_MAX_MB = 8192, DOWNLOAD_MAX_ENTRIES = 500000 };

/* A file or folder at the top. */
typedef struct {
    Student from;
    char name[LONG_NAME_BYTES];
    size_t
        own_name_at; /* where the name that the student gave it starts, after the system's part */
    int64_t attachment; /* Canvas numbers uploads in order; otherwise 0 */
} Upload;

typedef struct {
    Path folder;
    Upload *uploads; /* each student's are together */
    size_t upload_count;
    Student *students;     /* by system, and then by id or name */
    size_t *first_uploads; /* for each student, and then the count */
    size_t student_count;
    json_t *unmatched; /* an array, with a line about each thing that is nobody's */
    bool is_disk_full; /* why it could not be opened */
} Download;

/* An archive is unpacked into `scratch`. It must be closed even after a failure. */
bool download_open(Download *download, const char *path, const char *scratch, Problem *problem);
void download_close(Download *download);

/* Of the uploads' names and all that is in them, but not their times. */
Hash download_fingerprint(const Download *download);

/* Whether this is what an operating system leaves about, such as __MACOSX or .DS_Store. */
bool is_litter(const char *name);

#endif
