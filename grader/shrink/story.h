/* Tells what happens in a shrunk match, in order. */
#ifndef GRADER_SHRINK_STORY_H
#define GRADER_SHRINK_STORY_H

#include "grader/grading/result.h"
#include "grader/grading/shrunk_case.h"

#include <jansson.h>

/* Returns an array of sentences, of which the last is the failure; or NULL. `failure` is the result
 * of playing the case. */
json_t *story_tell(const ShrunkCase *shrunk, const CheckResult *failure, Problem *problem);

#endif
