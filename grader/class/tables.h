/* The spreadsheets in a folder of marks. */
#ifndef GRADER_CLASS_TABLES_H
#define GRADER_CLASS_TABLES_H

#include "grader/course/home.h"

#include <jansson.h>

/* Writes results.csv, changes.csv and unmatched.txt afresh. by-hand.csv is the instructor's, and
 * only gets a row for each student that it lacks. */
bool tables_write(const Home *home, const json_t *summary, const char *folder, Problem *problem);

#endif
