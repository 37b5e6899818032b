/* Reads whose an upload is from the name that Canvas, Moodle, Blackboard or a person gave it. */
#ifndef GRADER_CLASS_DOWNLOAD_UPLOAD_NAME_H
#define GRADER_CLASS_DOWNLOAD_UPLOAD_NAME_H

#include "grader/class/student.h"

/* A file or folder at the top of a download. */
typedef struct {
    Student from;
    char name[LONG_NAME_BYTES];
    size_t own_name_at; /* where the student's own name for it starts, after the system's part */
    int64_t attachment; /* greater for a later upload to Canvas or Blackboard; otherwise 0 */
} Upload;

/* Fills in the rest from `name`. Returns false if that does not say whose it is. */
bool upload_name_read(Upload *upload, bool is_a_folder);

/* Some names can be read in more than one way. This decides by the rest of the download, which is
 * in `folder`. */
void upload_names_resolve(Upload *uploads, size_t count, const char *folder);

#endif
