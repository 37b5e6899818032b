/* Every file that one student uploaded, with the archives among them opened. */
#ifndef GRADER_CLASS_DOWNLOAD_UPLOADED_FILES_H
#define GRADER_CLASS_DOWNLOAD_UPLOADED_FILES_H

#include "grader/class/download/download.h"

#include <time.h>

/* What one student's archives may unpack to, and how many may be inside one another. */
enum { STUDENT_MAX_MB = 512, STUDENT_MAX_ENTRIES = 20000, MAX_NESTING = 3 };

/* Who wrote a file, as far as its place in a copy of the course shows. */
typedef enum {
    OWNER_STUDENT,
    OWNER_COURSE,    /* such as build/ or a lab's tests/; taken only if there is nothing else */
    OWNER_REFERENCE, /* solutions/ beside the student's labs; never taken */
} Owner;

typedef struct {
    const char *label;      /* its path as the student knows it, through any archives */
    const char *plain_name; /* as upload_path_plain_name gives it */
    const char *path;       /* where it is now; empty if it is not readable */
    bool is_readable;       /* if not, as for a link, a note says why */
    bool is_unopened_archive;
    Owner owner;
    int nesting;            /* how many archives it is inside */
    int64_t attachment;     /* greater for a later upload */
    time_t uploaded, saved; /* the times of its outermost file, and of itself */
} UploadedFile;

typedef struct {
    UploadedFile *list;
    size_t count;
    bool was_refused; /* something is missing from the list, and a note says what */
} UploadedFiles;

/* Archives are unpacked under `scratch`, and what is wrong with any adds a line to `notes`. Returns
 * false only if the machine failed. It must be freed even then. */
bool uploaded_files_gather(UploadedFiles *uploaded_files, const Download *download, size_t student,
                           const char *scratch, json_t *notes, Problem *problem);
void uploaded_files_free(UploadedFiles *uploaded_files);

#endif
