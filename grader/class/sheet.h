/* A CSV file that remembers where each cell lies, so that some cells can be changed and every other
 * byte left as it came. It may use commas, semicolons or tabs, and any common encoding. */
#ifndef GRADER_CLASS_SHEET_H
#define GRADER_CLASS_SHEET_H

#include "base/problem.h"
#include "grader/class/names.h"
#include "grader/os/text.h"

enum { SHEET_MAX_MB = 16, SHEET_MAX_TEXT_BYTES = 4000 };

typedef struct {
    uint32_t start, end;
} Extent;

typedef struct {
    uint32_t first_cell, width;
    uint32_t line; /* in the file, from 1 */
} Row;

/* A new value for one cell, as it is to be written. */
typedef struct {
    size_t row, column;
    char *bytes;
} CellChange;

typedef struct {
    const char *path;
    char *bytes;
    size_t size;
    const char *wide_encoding; /* that it was narrowed from, or NULL */
    char delimiter;
    char decimal_point; /* 0 until it is needed */
    Extent *cells;
    Row *rows;
    size_t row_count;
    size_t header; /* the row of headings, which may have a title above it */
    CellChange *changes;
    size_t change_count;
} Sheet;

/* `path` must outlive the sheet, which must be closed even after a failure. */
bool sheet_open(Sheet *sheet, const char *path, Problem *problem);
void sheet_close(Sheet *sheet);

/* The number of headings. */
size_t sheet_width(const Sheet *sheet);

/* A cell without its quotes. One past the end of its row is empty. */
Name sheet_text(const Sheet *sheet, size_t row, size_t column);

/* The same for a cell that may be long, and have several lines. Returns false if it does not fit.
 */
bool sheet_long_text(const Sheet *sheet, size_t row, size_t column, const char **text);

/* Reads "12.5" or "12,5" in hundredths. */
bool sheet_number(const Sheet *sheet, size_t row, size_t column, int64_t *hundredths);
bool sheet_read_number(Name cell, int64_t *hundredths);

/* Whether a row is one that a person added under the students, such as "Total" or "Average". */
bool sheet_is_summary_row(const Sheet *sheet, size_t row);

/* Finds the one column with this heading, whatever its case. An underscore equals a space. */
bool sheet_column(const Sheet *sheet, const char *heading, size_t *column, Problem *problem);

/* The same, or NO_COLUMN if there is not just one. */
#define NO_COLUMN SIZE_MAX
size_t sheet_optional_column(const Sheet *sheet, const char *heading);

/* Changes a cell to a number, with a decimal comma if the sheet has them. A cell may be changed
 * once. Reading it still gives the old value. */
bool sheet_set_number(Sheet *sheet, size_t row, size_t column, int64_t hundredths,
                      Problem *problem);

/* The same for text, which must be ASCII so as to suit the sheet's encoding. It is always quoted.
 */
bool sheet_set_text(Sheet *sheet, size_t row, size_t column, const char *text, Problem *problem);

/* Writes it with its changes, and then `more`, which is whole rows or nothing. */
bool sheet_save(Sheet *sheet, const char *more, const char *path, Problem *problem);

#endif
