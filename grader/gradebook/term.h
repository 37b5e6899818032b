/* Gathers every lab's marks for each student of a gradebook, and works out their course totals. */
#ifndef GRADER_GRADEBOOK_TERM_H
#define GRADER_GRADEBOOK_TERM_H

#include "grader/gradebook/best_total.h"
#include "grader/gradebook/lab_marks.h"

typedef enum {
    LAB_NOT_IN_TERM,
    LAB_MARKED,
    LAB_TYPED, /* netlab has no mark, and the gradebook has one */
    LAB_NOT_HANDED_IN,
    LAB_EXCUSED,
    LAB_UNKNOWN,
} LabState;

typedef struct {
    LabState states[LAB_COUNT];
    CountedLab labs[LAB_COUNT];
    json_t *unknown; /* an array with a line for each lab that has no known mark, or NULL */
} TermRow;

typedef struct {
    const ClassList *book;
    TermRow *rows; /* for each row of the gradebook */
    LabSet labs;
    LabSet expected; /* the labs to which the course file gives a section and a weight */
    int64_t slip_days, drop_lowest;
    json_t *warnings; /* an array of lines */
} Term;

/* It must be closed even after a failure. */
bool term_open(Term *term, const ClassList *book, Problem *problem);
void term_close(Term *term);

bool term_add_lab(Term *term, const LabMarks *marks, Problem *problem);

/* Refuses a term that lacks one of the course file's labs. */
bool term_is_whole(const Term *term, Problem *problem);

/* One student's workings, as docs/commands.md gives them. Sets `fraction` to their total, or to -1
 * if the workings say why there is none. */
json_t *term_total(const Term *term, size_t row, Fraction *fraction);

#endif
