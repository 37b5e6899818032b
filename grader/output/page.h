/* Results as one HTML file that needs no network. Its HTML, CSS and JavaScript are in
 * grader/assets. */
#ifndef GRADER_OUTPUT_PAGE_H
#define GRADER_OUTPUT_PAGE_H

#include "grader/course/sources.h"
#include "grader/grading/result.h"

#include <jansson.h>

/* Each takes up to a megabyte, so only the first failures get a replay. */
enum { PAGE_MAX_CLIPS = 12 };

typedef struct {
    const Sources *sources; /* gives the folder that the written answers are in */
    const LabResult *labs;
    size_t count; /* 0 for a hand-in that could not be graded */
    uint64_t seed;
    json_t
        *heading; /* for a batch's feedback: an object with student, version and notes; or NULL */
} Page;

bool page_write(const Home *home, const Page *page, FILE *file, Problem *problem);

#endif
