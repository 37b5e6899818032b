/* A second list of the class, which knows what the gradebook does not: each student's group, their
 * login on a git host, or when they handed in. Its rows are joined to the gradebook's. */
#ifndef GRADER_GRADEBOOK_CLASS_ROSTER_H
#define GRADER_GRADEBOOK_CLASS_ROSTER_H

#include "grader/gradebook/class_list.h"

/* In both tables, row 0 means that there is none. */
typedef struct {
    ClassList list;
    size_t *book_rows;   /* for each row of the roster */
    size_t *roster_rows; /* for each row of the gradebook */
} ClassRoster;

/* `path` must outlive it, and it must be closed even after a failure. */
bool class_roster_open(ClassRoster *roster, const char *path, const char *match,
                       const ClassList *book, Problem *problem);
void class_roster_close(ClassRoster *roster);

#endif
