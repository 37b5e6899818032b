/* What `batch` and `merge` tell the instructor when they end. */
#ifndef GRADER_CLASS_BATCH_SUMMARY_H
#define GRADER_CLASS_BATCH_SUMMARY_H

#include "grader/output/outcome.h"

#include "base/problem.h"

#include <jansson.h>

/* Prints a summary, as text or JSON, and releases it. NULL is one that could not be written. */
Outcome batch_summary_print(json_t *summary, const char *folder, bool as_json, Problem *problem);

#endif
