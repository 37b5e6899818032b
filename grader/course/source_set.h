/* A lab file and the files that it includes, read in the same way on every system. */
#ifndef GRADER_COURSE_SOURCE_SET_H
#define GRADER_COURSE_SOURCE_SET_H

#include "grader/os/files.h"

/* A lab file, or a file that it includes, may be this large. */
enum { MAX_SOURCE_BYTES = 1024 * 1024 };

enum { MAX_SET_FILES = 128 };

typedef struct {
    char *name; /* its path below the root */
    char *text; /* normalized, and with each #include spelled as its file is */
} SourceFile;

typedef struct {
    const char *root;       /* the folder above the lab file's own, such as labs/ */
    bool differs_from_disk; /* so a compiler must be given these texts, and not the files */
    size_t count;
    SourceFile files[MAX_SET_FILES]; /* the lab file is the first */
} SourceSet;

/* Reads one file, and normalizes it as text/c_source.h describes. The caller frees the text.
 * Returns NULL on failure, and `problem` then gives the cause without the file's name. */
char *source_read(const char *path, Problem *problem);

/* Whether an #include names one of the course's headers, in any case, and perhaps by a path through
 * common/. If so, sets `found` to its usual name, such as "netcode/ping.h". */
bool source_find_course_header(const char *common, const char *name, const char **found);

/* Follows each #include that leads to a file under the root, and leaves others to the compiler. A
 * header of the course, in the folder `common`, comes before a student's file of the same name.
 * `common` may be NULL. The set must be freed even after a failure. */
bool source_set_read(SourceSet *set, const char *lab_file, const char *common, Problem *problem);
void source_set_free(SourceSet *set);

/* Writes the texts under `folder`, laid out as they are under the root. */
bool source_set_write(const SourceSet *set, const char *folder, Problem *problem);

#endif
