/* A CSV file that remembers where each cell lies, so that one column can be changed and every other
 * byte left as it came. It may use commas, semicolons or tabs, and any common encoding. */
#ifndef GRADER_CLASS_SHEET_H
#define GRADER_CLASS_SHEET_H

#include "base/problem.h"
#include "grader/class/names.h"

enum { SHEET_MAX_MB = 16 };

typedef struct {
    uint32_t start, end;
} Extent;

typedef struct {
    uint32_t first_cell, width;
    uint32_t line; /* in the file, from 1 */
    char fill[24]; /* what to put in the column that is saved, or empty */
} Row;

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
} Sheet;

/* `path` must outlive the sheet, which must be closed even after a failure. */
bool sheet_open(Sheet *sheet, const char *path, Problem *problem);
void sheet_close(Sheet *sheet);

/* The number of headings. */
size_t sheet_width(const Sheet *sheet);

/* A cell without its quotes. One past the end of its row is empty. */
Name sheet_text(const Sheet *sheet, size_t row, size_t column);

/* Reads "12.5" or "12,5" in hundredths. */
bool sheet_number(const Sheet *sheet, size_t row, size_t column, int64_t *hundredths);

/* Finds the one column with this heading, whatever its case. Canvas's " (123)" may be left off. */
bool sheet_column(const Sheet *sheet, const char *heading, size_t *column, Problem *problem);

/* Sets a row's `fill`, with a decimal comma if the sheet has them. */
void sheet_fill(Sheet *sheet, size_t row, int64_t hundredths);

/* Writes it with each `fill` in `column`, and then `more`, which is whole rows or nothing. */
bool sheet_save(const Sheet *sheet, size_t column, const char *more, const char *path,
                Problem *problem);

#endif
