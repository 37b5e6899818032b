#include "grader/os/mem_file.h"

#include "grader/os/system.h"

#include <stdlib.h>

bool mem_file_open(MemFile *mem_file, Problem *problem) {
    mem_file->written = g_string_new(NULL);
    mem_file->file = system_open_appender(mem_file->written);
    return mem_file->file != NULL || problem_set(problem, "out of memory");
}

bool mem_file_finish(MemFile *mem_file, Problem *problem) {
    const bool written = !ferror(mem_file->file);
    const bool closed = fclose(mem_file->file) == 0;
    mem_file->file = NULL;
    mem_file->size = mem_file->written->len;
    mem_file->bytes = g_string_free(g_steal_pointer(&mem_file->written), FALSE);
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
    if (mem_file->written != NULL) {
        g_string_free(mem_file->written, TRUE);
    }
    free(mem_file->bytes);
    *mem_file = (MemFile){0};
}
