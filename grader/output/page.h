/* Results as one HTML file that needs no network. Its HTML, CSS and JavaScript are in
 * grader/assets. */
#ifndef GRADER_OUTPUT_PAGE_H
#define GRADER_OUTPUT_PAGE_H

#include "grader/course/sources.h"
#include "grader/grading/result.h"

/* Each takes up to a megabyte, so only the first failures get a replay. */
enum { PAGE_MAX_FILMS = 12 };

/* `sources` gives the folder that the written answers are in. */
bool page_write(const Home *home, const Sources *sources, const LabResult *labs, size_t count,
                uint64_t seed, FILE *file, Problem *problem);

#endif
