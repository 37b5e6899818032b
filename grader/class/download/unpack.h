/* Unpacks an archive that anyone may have made: zip, tar, 7z or rar. */
#ifndef GRADER_CLASS_DOWNLOAD_UNPACK_H
#define GRADER_CLASS_DOWNLOAD_UNPACK_H

#include "grader/os/files.h"

#include <jansson.h>

/* An archive inside another, or any other file, may be this large. */
enum { MAX_UPLOAD_MB = 64 };

/* What may still be unpacked. It is used up. */
typedef struct {
    int64_t mb, entries; /* the limits, for messages */
    int64_t bytes_used, entries_used;
    bool is_disk_full; /* so the failure was the machine's, and not the archive's */
    json_t *links;     /* an array that gets the path of each link, in place of a note; or NULL */
} UnpackBudget;

/* The length of a name's ending if it is an archive's, such as 7 for "a.tar.gz"; or else 0. */
size_t archive_suffix_length(const char *name);

/* Whether a file is an archive by its contents. Documents that are zip files inside are not. */
bool archive_is_misnamed(const char *path);

/* Only ordinary files are made, and only under `folder`. Each other entry adds a line to the array
 * `notes`. A file that is too large has only its size. */
bool unpack_archive(const char *path, const char *folder, UnpackBudget *budget, json_t *notes,
                    Problem *problem);

#endif
