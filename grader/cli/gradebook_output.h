/* What `gradebook` and `total` share: the files that they write, and their lists of students. */
#ifndef GRADER_CLI_GRADEBOOK_OUTPUT_H
#define GRADER_CLI_GRADEBOOK_OUTPUT_H

#include "grader/cli/options.h"
#include "grader/gradebook/lab_marks.h"

/* What the flags ask for, from the marks in one folder. */
MarksRequest gradebook_request(const Options *options, const Policy *policy, const ClassList *book,
                               const char *folder);

/* The file beside --out with this ending: upload-workings.csv beside upload.csv. */
const char *gradebook_path_beside(const Options *options, const char *ending);

/* Checks --out, and the files beside it, by the rule in outputs.h. */
bool gradebook_may_write(const Options *options, Problem *problem);

/* Whether a student's workings have a value for this key. */
bool working_has(const json_t *working, const char *key);

typedef bool (*WorkingFilter)(const json_t *working);

bool working_is_filled(const json_t *working);
bool working_is_left(const json_t *working);
bool working_replaces(const json_t *working);

size_t workings_count(const json_t *workings, WorkingFilter filter);

/* Lists those students under a heading, each with their value for `key`. */
void workings_print(const json_t *workings, WorkingFilter filter, const char *heading,
                    const char *key);

/* Each line is a paragraph, after a blank line. */
void gradebook_print_lines(const json_t *lines);

#endif
