/* Text in a spreadsheet. */
#ifndef GRADER_OUTPUT_CSV_H
#define GRADER_OUTPUT_CSV_H

#include <jansson.h>
#include <stdio.h>

#include "base/problem.h"

/* Writes one cell, quoted if it needs to be. Text that would be taken for a formula gets an
 * apostrophe first. */
void csv_write_text(FILE *file, const char *text);

/* Writes a file with a row for each object in an array, and a column for each of these keys. */
bool csv_write_table(const char *path, const char *const *columns, size_t count, const json_t *rows,
                     Problem *problem);

#endif
