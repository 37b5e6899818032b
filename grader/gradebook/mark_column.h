/* A column of marks in a gradebook: which one, what it is out of, and what a cell has in it. */
#ifndef GRADER_GRADEBOOK_MARK_COLUMN_H
#define GRADER_GRADEBOOK_MARK_COLUMN_H

#include "grader/gradebook/class_list.h"

/* Finds it by its heading or its title, and refuses one that cannot take marks. */
bool mark_column_find(const ClassList *list, const char *title, size_t *column, Problem *problem);

/* Refuses a column whose heading names another lab. */
bool mark_column_suits_lab(const ClassList *list, size_t column, uint8_t lab, Problem *problem);

/* The one column whose heading names this lab, or NO_COLUMN. */
size_t mark_column_of_lab(const ClassList *list, uint8_t lab);

/* What the sheet says that the column is out of, in hundredths; or 0 if it does not say. For
 * Moodle's worksheet `column` may be NO_COLUMN. */
int64_t mark_column_maximum(const ClassList *list, size_t column);

typedef enum { CELL_EMPTY, CELL_NUMBER, CELL_EXCUSED, CELL_WORDS } CellKind;

/* Sets `hundredths` for a number. */
CellKind mark_column_read(const ClassList *list, size_t row, size_t column, int64_t *hundredths);

#endif
