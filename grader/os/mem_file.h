/* A file that lives in memory: written once, and then read as often as needed. */
#ifndef GRADER_OS_MEM_FILE_H
#define GRADER_OS_MEM_FILE_H

#include "base/problem.h"

#include <glib.h>
#include <stdio.h>

/* All zeros holds nothing.  */
typedef struct {
    FILE *file;       /* for writing; NULL once finished */
    GString *written; /* until then */
    char *bytes;      /* once finished, with a zero byte after them */
    size_t size;
} MemFile;

bool mem_file_open(MemFile *mem_file, Problem *problem);
bool mem_file_finish(MemFile *mem_file, Problem *problem);

/* Opens a finished MemFile that is not empty, for the caller to close. Returns NULL on failure. */
FILE *mem_file_read(const MemFile *mem_file, Problem *problem);

void mem_file_free(MemFile *mem_file);

#endif
