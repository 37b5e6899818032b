/* A sheet with a row for each student: a gradebook from Canvas, Moodle or Blackboard, Moodle's
 * grading worksheet, or any roster. Its columns may be in any order. */
#ifndef GRADER_GRADEBOOK_CLASS_LIST_H
#define GRADER_GRADEBOOK_CLASS_LIST_H

#include "grader/class/sheet.h"
#include "grader/class/student.h"

/* The ways to look a student up. They can be combined with |. */
typedef enum {
    BY_SYSTEM_ID = 1,
    BY_NAME = 2,    /* the whole name, with its words in any order */
    BY_LETTERS = 4, /* the same without accents, punctuation or spaces */
    BY_LOGIN = 8,   /* a login, a number, an address, or the part of an address before the @ */
    BY_MATCH = 16,  /* what is in the column that the user chose */
    BY_GROUP = 32,
    BY_GIT_LOGIN = 64,
} Lookup;

typedef struct {
    Hash key;
    uint32_t row;
    Lookup lookup;
} IndexEntry;

typedef struct {
    Sheet sheet;
    CourseSystem system; /* Canvas or Moodle if the sheet has the ids that their downloads have */
    size_t id_column, match_column, group_column, git_column; /* each may be NO_COLUMN */
    size_t name_columns[2]; /* the same; a name may be in two halves */
    bool *is_student;       /* for each row */
    IndexEntry *index;      /* in the order of the keys */
    size_t index_count;
} ClassList;

/* `match` is the heading of a column to find students by, which need not be in this sheet; or NULL.
 * It must be closed even after a failure. */
bool class_list_open(ClassList *list, const char *path, const char *match, Problem *problem);
void class_list_close(ClassList *list);

/* Returns false for a row that is no student's. Their folder is not set. */
bool class_list_student(const ClassList *list, size_t row, Student *student);

/* Empty if the sheet has no names. */
Name class_list_name(const ClassList *list, size_t row);

/* Whether a column says who a student is. */
bool class_list_identifies_by(const ClassList *list, size_t column);

enum { MAX_GROUP_SIZE = 64 };

/* A set of rows. Those past the limit are not kept. */
typedef struct {
    size_t count;
    bool is_cut_short;
    size_t list[MAX_GROUP_SIZE];
} Rows;

void rows_add(Rows *rows, size_t row);
bool rows_have(const Rows *rows, size_t row);

Rows class_list_find(const ClassList *list, uint32_t lookups, const char *text);

#endif
