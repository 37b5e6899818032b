#include "grader/class/sheet.h"

#include "base/decimal.h"
#include "base/integers.h"
#include "grader/os/files.h"
#include "grader/os/mem_file.h"
#include "grader/os/text.h"
#include "grader/os/unicode.h"

#include <ctype.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* The commonest in the first lines, leaving out what is quoted, and a comma within a number. */
static char find_delimiter(const char *bytes) {
    enum { LINES = 10 };
    static const char known[] = ",;\t";
    size_t counts[sizeof known] = {0};
    bool is_quoted = false;
    for (size_t at = 0, lines = 0; bytes[at] != '\0' && lines < LINES; at++) {
        const char *found = strchr(known, bytes[at]);
        const bool is_decimal = bytes[at] == ',' && at > 0 &&
                                isdigit((unsigned char)bytes[at - 1]) &&
                                isdigit((unsigned char)bytes[at + 1]);
        is_quoted ^= bytes[at] == '"';
        lines += bytes[at] == '\n' && !is_quoted;
        if (found != NULL && !is_quoted && !is_decimal) {
            counts[found - known]++;
        }
    }
    const size_t other = counts[2] > counts[1] ? 2 : 1;
    return known[counts[other] > 0 && counts[other] >= counts[0] ? other : 0];
}

/* Moves `at` to the end of the cell that starts there. Returns false if its quote never closes. */
static bool pass_cell(const Sheet *sheet, size_t *at, uint32_t *line) {
    const char *bytes = sheet->bytes;
    *at += strspn(bytes + *at, " ");
    while (bytes[*at] == '"') {
        for (++*at; bytes[*at] != '"'; ++*at) {
            if (bytes[*at] == '\0') {
                return false;
            }
            *line += bytes[*at] == '\n';
        }
        ++*at;
    }
    *at += strcspn(bytes + *at, (const char[]){sheet->delimiter, '\r', '\n', '\0'});
    return true;
}

static bool split(Sheet *sheet, Problem *problem) {
    size_t breaks = 1;
    size_t delimiters = 0;
    for (size_t at = 0; at < sheet->size; at++) {
        breaks += sheet->bytes[at] == '\n' || sheet->bytes[at] == '\r';
        delimiters += sheet->bytes[at] == sheet->delimiter;
    }
    sheet->rows = calloc(breaks, sizeof(Row));
    sheet->cells = calloc(breaks + delimiters, sizeof(Extent));
    if (sheet->rows == NULL || sheet->cells == NULL) {
        return problem_set(problem, "out of memory");
    }
    uint32_t cells = 0;
    uint32_t line = 1;
    for (size_t at = (size_t)(encoding_past_mark(sheet->bytes) - sheet->bytes); at < sheet->size;
         line++) {
        Row *row = &sheet->rows[sheet->row_count++];
        *row = (Row){.first_cell = cells, .line = line};
        do {
            sheet->cells[cells].start = (uint32_t)at;
            if (!pass_cell(sheet, &at, &line)) {
                return problem_set(problem, "%.900s, line %u: a quote is never closed", sheet->path,
                                   row->line);
            }
            sheet->cells[cells++].end = (uint32_t)at;
            row->width++;
        } while (sheet->bytes[at++] == sheet->delimiter);
        at += sheet->bytes[at - 1] == '\r' && sheet->bytes[at] == '\n';
    }
    return true;
}

static size_t count_filled(const Sheet *sheet, size_t row) {
    size_t filled = 0;
    for (size_t column = 0; column < sheet->rows[row].width; column++) {
        filled += sheet_text(sheet, row, column).text[0] != '\0';
    }
    return filled;
}

/* The headings are the first row that is more than half as full as any near the top. */
static bool find_header(Sheet *sheet, Problem *problem) {
    enum { TOP_ROWS = 20 };
    size_t fullest = 0;
    for (size_t row = 0; row < sheet->row_count && row < TOP_ROWS; row++) {
        fullest = count_filled(sheet, row) > fullest ? count_filled(sheet, row) : fullest;
    }
    while (fullest > 0 && 2 * count_filled(sheet, sheet->header) <= fullest) {
        sheet->header++;
    }
    return fullest > 0 || problem_set(problem, "%.900s is empty", sheet->path);
}

bool sheet_open(Sheet *sheet, const char *path, Problem *problem) {
    *sheet = (Sheet){.path = path};
    sheet->bytes = file_read(path, (size_t)SHEET_MAX_MB << 20, &sheet->size, problem);
    if (sheet->bytes == NULL) {
        return false;
    }
    Problem why;
    sheet->wide_encoding = unicode_wide_encoding(sheet->bytes, sheet->size);
    if (!encoding_decode(&sheet->bytes, &sheet->size, &why)) {
        return problem_set(problem, "cannot read %.600s: %.300s", path, why.text);
    }
    sheet->bytes[sheet->size] = '\0';
    if (strlen(sheet->bytes) != sheet->size) {
        return problem_set(
            problem,
            "%.800s is not text, or is UTF-16 with no byte-order mark; export or save it as CSV",
            path);
    }
    sheet->delimiter = find_delimiter(sheet->bytes);
    return split(sheet, problem) && find_header(sheet, problem);
}

void sheet_close(Sheet *sheet) {
    for (size_t i = 0; i < sheet->change_count; i++) {
        free(sheet->changes[i].bytes);
    }
    free(sheet->changes);
    free(sheet->bytes);
    free(sheet->cells);
    free(sheet->rows);
    *sheet = (Sheet){0};
}

size_t sheet_width(const Sheet *sheet) {
    return sheet->rows[sheet->header].width;
}

/* Returns the length, which is `room` if the cell may be longer. */
static size_t unquote(const Sheet *sheet, size_t row, size_t column, char *text, size_t room) {
    size_t length = 0;
    const Extent span = column < sheet->rows[row].width
                            ? sheet->cells[sheet->rows[row].first_cell + column]
                            : (Extent){0};
    const size_t start = span.start + strspn(sheet->bytes + span.start, " ");
    const bool is_quoted = sheet->bytes[start] == '"';
    for (size_t at = start + is_quoted; at < span.end && length < room; at++) {
        if (!is_quoted || sheet->bytes[at] != '"' || sheet->bytes[++at] == '"') {
            text[length++] = sheet->bytes[at];
        }
    }
    return length;
}

Name sheet_text(const Sheet *sheet, size_t row, size_t column) {
    char text[2 * LONG_NAME_BYTES];
    return name_of(text, unquote(sheet, row, column, text, sizeof text));
}

bool sheet_long_text(const Sheet *sheet, size_t row, size_t column, const char **text) {
    char bytes[SHEET_MAX_TEXT_BYTES + 1];
    const size_t length = unquote(sheet, row, column, bytes, sizeof bytes);
    *text = long_text_of(bytes, length);
    return length <= SHEET_MAX_TEXT_BYTES;
}

bool sheet_number(const Sheet *sheet, size_t row, size_t column, int64_t *hundredths) {
    return sheet_read_number(sheet_text(sheet, row, column), hundredths);
}

bool sheet_read_number(Name cell, int64_t *hundredths) {
    char *comma = strchr(cell.text, ',');
    if (comma != NULL && strlen(comma) == strlen(",000")) {
        return false; /* a thousand, or one? */
    }
    if (comma != NULL) {
        *comma = '.';
    }
    const char *rest = decimal_read(cell.text, 100, hundredths);
    return rest != NULL && *rest == '\0';
}

/* Sum and Mean are surnames too, so the word must be the only text in its row. */
bool sheet_is_summary_row(const Sheet *sheet, size_t row) {
    static const char words[] =
        " total totals sum average averages mean median overallaverage pointspossible ";
    size_t labels = 0;
    for (size_t column = 0; column < sheet->rows[row].width; column++) {
        const Name letters = name_letters(sheet_text(sheet, row, column).text);
        if (letters.text[strspn(letters.text, "0123456789")] == '\0') {
            continue;
        }
        if (labels++ > 0 || strstr(words, text_format(" %s ", letters.text)) == NULL) {
            return false;
        }
    }
    return labels > 0;
}

static Name plain_heading(const char *heading) {
    Name plain = name_fold(heading);
    for (char *at = strchr(plain.text, '_'); at != NULL; at = strchr(at, '_')) {
        *at = ' ';
    }
    return plain;
}

/* Returns how many there are, and sets `column` to the last. */
static size_t find_columns(const Sheet *sheet, const char *heading, size_t *column) {
    const Name wanted = plain_heading(heading);
    size_t count = 0;
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        if (strcmp(plain_heading(sheet_text(sheet, sheet->header, i).text).text, wanted.text) ==
            0) {
            *column = i;
            count++;
        }
    }
    return count;
}

bool sheet_column(const Sheet *sheet, const char *heading, size_t *column, Problem *problem) {
    const size_t count = find_columns(sheet, heading, column);
    if (count > 0) {
        return count == 1 || problem_set(problem, "%.600s has more than one column '%.200s'",
                                         sheet->path, heading);
    }
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        g_string_append_printf(all, "%s'%s'", i > 0 ? ", " : "",
                               sheet_text(sheet, sheet->header, i).text);
    }
    return problem_set(problem, "%.300s has no column '%.60s'; it has %.600s", sheet->path, heading,
                       all->str);
}

size_t sheet_optional_column(const Sheet *sheet, const char *heading) {
    size_t column = 0;
    return find_columns(sheet, heading, &column) == 1 ? column : NO_COLUMN;
}

/* With no fraction to go by, a sheet with semicolons has them because the comma is taken. */
static bool has_decimal_commas(const Sheet *sheet) {
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++) {
        for (size_t column = 0; column < sheet->rows[row].width; column++) {
            int64_t number = 0;
            const Name cell = sheet_text(sheet, row, column);
            if (strpbrk(cell.text, ".,") != NULL && sheet_number(sheet, row, column, &number)) {
                return strchr(cell.text, ',') != NULL;
            }
        }
    }
    return sheet->delimiter == ';';
}

/* Takes `bytes`, which may be NULL if memory ran out. */
static bool add_change(Sheet *sheet, size_t row, size_t column, char *bytes, Problem *problem) {
    CellChange *changes =
        bytes != NULL ? realloc(sheet->changes, (sheet->change_count + 1) * sizeof *changes) : NULL;
    if (changes == NULL) {
        free(bytes);
        return problem_set(problem, "out of memory");
    }
    sheet->changes = changes;
    changes[sheet->change_count++] = (CellChange){row, column, bytes};
    return true;
}

bool sheet_set_number(Sheet *sheet, size_t row, size_t column, int64_t hundredths,
                      Problem *problem) {
    Decimal number = decimal_short(hundredths, 100, 2);
    char *point = strchr(number.text, '.');
    if (point != NULL && sheet->decimal_point == '\0') {
        sheet->decimal_point = has_decimal_commas(sheet) ? ',' : '.';
    }
    if (point != NULL) {
        *point = sheet->decimal_point;
    }
    return strchr(number.text, sheet->delimiter) != NULL
               ? sheet_set_text(sheet, row, column, number.text, problem)
               : add_change(sheet, row, column, strdup(number.text), problem);
}

bool sheet_set_text(Sheet *sheet, size_t row, size_t column, const char *text, Problem *problem) {
    char *bytes = malloc(2 * strlen(text) + sizeof "\"\"");
    size_t length = 0;
    if (bytes != NULL) {
        bytes[length++] = '"';
        for (; *text != '\0'; text++) {
            bytes[length] = bytes[length + 1] = *text;
            length += *text == '"' ? 2 : 1;
        }
        memcpy(bytes + length, "\"", sizeof "\"");
    }
    return add_change(sheet, row, column, bytes, problem);
}

static int by_place(const void *first, const void *second) {
    const CellChange *a = first;
    const CellChange *b = second;
    return a->row != b->row ? (a->row > b->row) - (a->row < b->row)
                            : (a->column > b->column) - (a->column < b->column);
}

/* A row that ends before a changed cell gets the delimiters that it lacks. */
static void write_changed(const Sheet *sheet, FILE *file) {
    size_t done = 0;
    size_t width = 0;
    for (size_t i = 0; i < sheet->change_count; i++) {
        const CellChange *change = &sheet->changes[i];
        const Row *row = &sheet->rows[change->row];
        const bool is_there = change->column < row->width;
        const Extent span =
            sheet->cells[row->first_cell + (is_there ? change->column : row->width - 1)];
        fwrite(sheet->bytes + done, 1, (is_there ? span.start : span.end) - done, file);
        for (width = i > 0 && change[-1].row == change->row ? width : row->width;
             width <= change->column; width++) {
            fputc(sheet->delimiter, file);
        }
        fputs(change->bytes, file);
        done = span.end;
    }
    fputs(sheet->bytes + done, file);
}

bool sheet_save(Sheet *sheet, const char *more, const char *path, Problem *problem) {
    MemFile mem_file = {0};
    if (!mem_file_open(&mem_file, problem)) {
        return false;
    }
    if (sheet->change_count > 0) {
        qsort(sheet->changes, sheet->change_count, sizeof(CellChange), by_place);
    }
    write_changed(sheet, mem_file.file);
    const bool is_open_ended =
        more[0] != '\0' && strchr("\r\n", sheet->bytes[sheet->size - 1]) == NULL;
    fprintf(mem_file.file, "%s%s", is_open_ended ? "\r\n" : "", more);
    const bool is_saved =
        mem_file_finish(&mem_file, problem) &&
        (sheet->wide_encoding == NULL ||
         unicode_encode(&mem_file.bytes, &mem_file.size, sheet->wide_encoding, problem)) &&
        file_write(path, mem_file.bytes, mem_file.size, problem);
    mem_file_free(&mem_file);
    return is_saved;
}
