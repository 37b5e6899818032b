#include "grader/os/spool.h"

#include <stdlib.h>

bool spool_open(Spool *spool, Problem *problem) {
    spool->file = open_memstream(&spool->bytes, &spool->size);
    return spool->file != NULL || problem_set(problem, "out of memory");
}

bool spool_finish(Spool *spool, Problem *problem) {
    const bool written = !ferror(spool->file);
    const bool closed = fclose(spool->file) == 0;
    spool->file = NULL;
    return (written && closed) || problem_set(problem, "out of memory");
}

FILE *spool_read(const Spool *spool, Problem *problem) {
    FILE *file = fmemopen(spool->bytes, spool->size, "rb");
    if (file == NULL) {
        problem_set(problem, "out of memory");
    }
    return file;
}

void spool_free(Spool *spool) {
    if (spool->file != NULL) {
        fclose(spool->file);
    }
    free(spool->bytes);
    *spool = (Spool){0};
}
