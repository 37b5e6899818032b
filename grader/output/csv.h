/* Text in a spreadsheet. */
#ifndef GRADER_OUTPUT_CSV_H
#define GRADER_OUTPUT_CSV_H

#include <stdio.h>

/* Writes one cell, quoted if it needs to be. Text that would be taken for a formula gets an
 * apostrophe first. */
void csv_write_text(FILE *file, const char *text);

#endif
