/* Results as JUnit XML, which any CI can show. That has no points, so they are properties. */
#ifndef GRADER_OUTPUT_JUNIT_H
#define GRADER_OUTPUT_JUNIT_H

#include "grader/grading/result.h"

bool junit_write(const LabResult *labs, size_t count, const char *path, Problem *problem);

#endif
