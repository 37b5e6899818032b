#include "grader/os/mem_file.h"

#include <stdlib.h>

bool mem_file_open(MemFile *mem_file, Problem *problem) {
    mem_file->file = open_memstream(&mem_file->bytes, &mem_file->size);
    return mem_file->file != NULL || problem_set(problem, "out of memory");
}

bool mem_file_finish(MemFile *mem_file, Problem *problem) {
    const bool written = !ferror(mem_file->file);
    const bool closed = fclose(mem_file->file) == 0;
    mem_file->file = NULL;
    return (written && closed) || problem_set(problem, "out of memory");
}

FILE *mem_file_read(const MemFile *mem_file, Problem *problem) {
    FILE *file = fmemopen(mem_file->bytes, mem_file->size, "rb");
    if (file == NULL) {
        problem_set(problem, "out of memory");
    }
    return file;
}

void mem_file_free(MemFile *mem_file) {
    if (mem_file->file != NULL) {
        fclose(mem_file->file);
    }
    free(mem_file->bytes);
    *mem_file = (MemFile){0};
}
