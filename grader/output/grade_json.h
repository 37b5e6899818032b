/* The JSON document of `grade`, and those of its parts that other documents have too. */
#ifndef GRADER_OUTPUT_GRADE_JSON_H
#define GRADER_OUTPUT_GRADE_JSON_H

#include "grader/grading/result.h"
#include "grader/output/json.h"

/* The written answers in a folder that is laid out like labs/, or null. */
json_t *json_of_answers(const char *folder, uint8_t lab);

json_t *json_of_modules(ModuleSet modules);
json_t *json_of_tests(const TestResults *tests);

/* The document of `grade`, for `count` labs. */
json_t *json_of_grades(const LabResult *labs, size_t count, uint64_t seed);

#endif
