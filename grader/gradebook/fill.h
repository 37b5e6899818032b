/* Puts one lab's marks in a column of the gradebook, and keeps what a person has typed there. */
#ifndef GRADER_GRADEBOOK_FILL_H
#define GRADER_GRADEBOOK_FILL_H

#include "grader/gradebook/lab_marks.h"

typedef struct {
    ClassList *book;
    size_t column;
    int64_t maximum; /* in hundredths */
    bool overwrites; /* a number that is there already */
    Rows only;       /* if there are any, no other row is changed */
} FillTarget;

bool fill_includes(const FillTarget *target, size_t row);

/* Writes one mark, unless its cell must be kept. Adds to `working` either "mark" and "out_of", or
 * "left_because". Returns false only if memory runs out. */
bool fill_cell(const FillTarget *target, size_t row, Fraction fraction, json_t *working,
               Problem *problem);

/* Returns an array with the workings of each mark, as docs/commands.md gives them, or NULL. */
json_t *fill_lab(const FillTarget *target, const LabMarks *marks, Problem *problem);

#endif
