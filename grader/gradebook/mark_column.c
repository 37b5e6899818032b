#include "grader/gradebook/mark_column.h"

#include "grader/class/by_hand.h"
#include "grader/course/labs.h"
#include "grader/gradebook/headings.h"
#include "grader/os/text.h"

#include <glib.h>
#include <string.h>

static Name heading_of(const ClassList *list, size_t column) {
    return sheet_text(&list->sheet, list->sheet.header, column);
}

CellKind mark_column_read(const ClassList *list, size_t row, size_t column, int64_t *hundredths) {
    Name cell = name_fold(sheet_text(&list->sheet, row, column).text);
    if (text_ends(cell.text, "%") && text_ends(heading_of(list, column).text, "(percentage)")) {
        cell = name_of(cell.text, strlen(cell.text) - 1);
    }
    if (cell.text[0] == '\0' || strcmp(cell.text, "-") == 0 ||
        text_starts(cell.text, "needs grading") || text_starts(cell.text, "needs marking")) {
        return CELL_EMPTY;
    }
    if (strcmp(cell.text, "ex") == 0 || strcmp(cell.text, "excused") == 0 ||
        strcmp(cell.text, "exempt") == 0) {
        return CELL_EXCUSED;
    }
    return sheet_read_number(cell, hundredths) ? CELL_NUMBER : CELL_WORDS;
}

static bool find_by_title(const ClassList *list, const char *title, size_t *column,
                          Problem *problem) {
    g_autoptr(GString) found = g_string_new(NULL);
    size_t count = 0;
    for (size_t i = 0; i < sheet_width(&list->sheet); i++) {
        if (heading_has_title(heading_of(list, i).text, title)) {
            g_string_append_printf(found, "%s'%s'", count++ > 0 ? " and " : "",
                                   heading_of(list, i).text);
            *column = i;
        }
    }
    if (count == 0) {
        return sheet_column(&list->sheet, title, column, problem); /* which words it */
    }
    return count == 1 || problem_set(problem, "%.300s has more than one such column: %.600s",
                                     list->sheet.path, found->str);
}

/* Canvas's row of maximums has a translated name and no id, and is above the students unless the
 * sheet was sorted. Returns 0 if there is none. */
static size_t points_possible_row(const ClassList *list, size_t column) {
    const Sheet *sheet = &list->sheet;
    size_t above_students = 0;
    bool is_above = list->system == SYSTEM_CANVAS;
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++) {
        const Name name = name_letters(class_list_name(list, row).text);
        is_above = is_above && !list->is_student[row];
        if (strcmp(name.text, "pointspossible") == 0) {
            return row;
        }
        if (is_above && above_students == 0 && !sheet_is_summary_row(sheet, row) &&
            sheet_number(sheet, row, column, &(int64_t){0})) {
            above_students = row;
        }
    }
    return above_students;
}

/* In a worksheet that is not in English, it is taken to follow the column of marks. */
static size_t worksheet_maximum_column(const ClassList *list, size_t column) {
    const bool is_english = sheet_optional_column(&list->sheet, "Identifier") != NO_COLUMN;
    for (size_t i = 0; i < sheet_width(&list->sheet); i++) {
        const Name heading = name_letters(heading_of(list, i).text);
        if (strstr(heading.text, "maxim") != NULL || strcmp(heading.text, "bestwertung") == 0) {
            return i;
        }
    }
    return is_english || column == NO_COLUMN ? NO_COLUMN : column + 1;
}

/* Every student of an assignment has the same maximum, so an empty cell has that of the others. */
static int64_t worksheet_maximum(const ClassList *list, size_t column) {
    const size_t beside = worksheet_maximum_column(list, column);
    int64_t maximum = 0;
    for (size_t row = 0; row < list->sheet.row_count; row++) {
        int64_t number = 0;
        if (!list->is_student[row] || !sheet_number(&list->sheet, row, beside, &number)) {
            continue;
        }
        if (maximum != 0 && number != maximum) {
            return 0;
        }
        maximum = number;
    }
    return maximum;
}

int64_t mark_column_maximum(const ClassList *list, size_t column) {
    if (list->system == SYSTEM_MOODLE) {
        return worksheet_maximum(list, column);
    }
    const size_t row = points_possible_row(list, column);
    int64_t maximum = 0;
    return row != 0 && sheet_number(&list->sheet, row, column, &maximum)
               ? maximum
               : heading_maximum(heading_of(list, column).text);
}

static bool has_sound_maximum(const ClassList *list, size_t column, Problem *problem) {
    const Sheet *sheet = &list->sheet;
    const int64_t maximum = mark_column_maximum(list, column);
    const size_t row = points_possible_row(list, column);
    const Name cell = row != 0 ? sheet_text(sheet, row, column) : (Name){""};
    if (strcmp(cell.text, "(read only)") == 0) {
        return problem_set(problem, "Canvas works that column out itself; name an assignment's");
    }
    if (cell.text[0] != '\0' && !sheet_read_number(cell, &(int64_t){0})) {
        return problem_set(problem, "%.600s, line %u: '%.60s' is not a plain number of points",
                           sheet->path, sheet->rows[row].line, cell.text);
    }
    if (list->system == SYSTEM_MOODLE && maximum == 0) {
        return problem_set(problem,
                           "%.600s is a Moodle worksheet, and does not give one Maximum Grade for "
                           "all; download it again, from an assignment that is graded in points",
                           sheet->path);
    }
    return maximum <= MOST_OUT_OF ||
           problem_set(problem, "%.600s has a maximum of over %d", sheet->path, MOST_OUT_OF / 100);
}

static bool holds_marks(const ClassList *list, size_t column) {
    size_t worded = 0;
    size_t students = 0;
    for (size_t row = 0; row < list->sheet.row_count; row++) {
        students += list->is_student[row];
        worded += list->is_student[row] &&
                  mark_column_read(list, row, column, &(int64_t){0}) == CELL_WORDS;
    }
    return 2 * worded <= students && !class_list_identifies_by(list, column) &&
           (list->system != SYSTEM_MOODLE || column != worksheet_maximum_column(list, column));
}

bool mark_column_find(const ClassList *list, const char *title, size_t *column, Problem *problem) {
    *column = sheet_optional_column(&list->sheet, title);
    return (*column != NO_COLUMN || find_by_title(list, title, column, problem)) &&
           (holds_marks(list, *column) ||
            problem_set(problem, "the column '%.200s' holds words or ids, and not marks",
                        heading_of(list, *column).text)) &&
           has_sound_maximum(list, *column, problem);
}

size_t mark_column_of_lab(const ClassList *list, uint8_t lab) {
    size_t found = NO_COLUMN;
    size_t count = 0;
    for (size_t column = 0; column < sheet_width(&list->sheet); column++) {
        if (heading_lab(heading_of(list, column).text) == lab &&
            has_sound_maximum(list, column, &(Problem){""})) {
            found = column;
            count++;
        }
    }
    return count == 1 ? found : NO_COLUMN;
}

bool mark_column_suits_lab(const ClassList *list, size_t column, uint8_t lab, Problem *problem) {
    const Name heading = heading_of(list, column);
    const int32_t named = heading_lab(heading.text);
    const size_t better = mark_column_of_lab(list, lab);
    if (named == lab || (named == HEADING_NO_LAB && better == NO_COLUMN)) {
        return true;
    }
    return problem_set(
        problem,
        "these are the marks of lab %u, %s, and the column '%.200s' %s; if it is the right one, "
        "add --any-column",
        lab, lab_get(lab)->name, heading.text,
        named != HEADING_NO_LAB ? "names another lab"
                                : text_format("is not '%.200s'", heading_of(list, better).text));
}
