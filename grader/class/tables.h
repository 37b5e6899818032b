/* The spreadsheets in a folder of marks. */
#ifndef GRADER_CLASS_TABLES_H
#define GRADER_CLASS_TABLES_H

#include "grader/course/home.h"

#include <jansson.h>

/* Writes results.csv, changes.csv and unmatched.txt afresh. by-hand.csv is the instructor's, and
 * loses nothing. */
bool tables_write(const Home *home, const json_t *summary, const char *folder, Problem *problem);

#endif
