/* A list of students: Canvas's export of its gradebook, Moodle's grading worksheet, or any other
 * sheet with a row for each. */
#ifndef GRADER_CLASS_ROLL_H
#define GRADER_CLASS_ROLL_H

#include "grader/class/sheet.h"
#include "grader/class/student.h"

enum { MAX_ROW_KEYS = 14 };

/* The name_key of all that a row's student is known by. The rest are 0. */
typedef struct {
    Hash id; /* the course system's */
    Hash keys[MAX_ROW_KEYS];
} RowKeys;

typedef struct {
    Sheet sheet;
    CourseSystem system;
    size_t id_column;
    bool has_own_match;  /* it was told which column to go by */
    size_t match_column; /* that one, or the first that names students */
    RowKeys *rows;
} Roll;

/* `match` is the heading of the one column to know students by, or NULL. It must be closed even
 * after a failure. */
bool roll_open(Roll *roll, const char *path, const char *match, Problem *problem);
void roll_close(Roll *roll);

/* Returns false for a row that is no student's. Their folder is not set. */
bool roll_student(const Roll *roll, size_t row, Student *student);

/* Counts the rows that could be this student's, and sets `row` to the last. It goes by the id if
 * that is from the same system, and otherwise by the name. */
size_t roll_find(const Roll *roll, const Student *student, size_t *row);

/* The same for a name, a login, an address or an id. */
size_t roll_find_name(const Roll *roll, const char *name, size_t *row);

/* Whether a row's student goes by the name that has this name_key. */
bool roll_is_named(const Roll *roll, size_t row, Hash key);

/* Whether students are known by what is in this column. */
bool roll_names_by(const Roll *roll, size_t column);

/* What the sheet says that a cell is out of, in hundredths. Returns false if it does not say. */
bool roll_maximum(const Roll *roll, size_t row, size_t column, int64_t *maximum);

#endif
