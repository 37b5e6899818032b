#include "grader/gradebook/class_roster.h"

#include "grader/gradebook/headings.h"

#include <stdlib.h>
#include <string.h>

static bool names_differ(const ClassList *list, size_t row, const ClassList *book,
                         size_t book_row) {
    const Name name = class_list_name(list, row);
    const Name in_book = class_list_name(book, book_row);
    return name.text[0] != '\0' && in_book.text[0] != '\0' && !names_agree(name.text, in_book.text);
}

/* Two sheets may number their students differently, so a number counts only if the names agree. */
static Rows find_by_identifiers(const ClassList *list, size_t row, const HeadingKind *kinds,
                                const ClassList *book) {
    Rows rows = {0};
    for (size_t column = 0; column < sheet_width(&list->sheet); column++) {
        const Name cell = sheet_text(&list->sheet, row, column);
        const bool is_id = column == list->id_column && list->system == book->system;
        if (!is_id && kinds[column] != HEADING_LOGIN && kinds[column] != HEADING_NUMBER) {
            continue;
        }
        Student student;
        class_list_student(list, row, &student);
        const Rows found = is_id ? class_list_find(book, BY_SYSTEM_ID, student.id)
                                 : class_list_find(book, BY_LOGIN | BY_NAME, cell.text);
        const bool is_number = is_id || cell.text[strspn(cell.text, "0123456789")] == '\0';
        if (found.count == 1 && !(is_number && names_differ(list, row, book, found.list[0]))) {
            rows_add(&rows, found.list[0]);
        }
    }
    return rows;
}

/* A row of the gradebook that two rows of the roster claim is joined to neither. */
static void join(ClassRoster *roster, size_t row, size_t book_row, bool *is_claimed) {
    if (is_claimed[book_row]) {
        roster->book_rows[roster->roster_rows[book_row]] = 0;
        roster->roster_rows[book_row] = 0;
    } else {
        roster->book_rows[row] = book_row;
        roster->roster_rows[book_row] = row;
    }
    is_claimed[book_row] = true;
}

static void join_all(ClassRoster *roster, const ClassList *book, const HeadingKind *kinds,
                     bool *is_claimed) {
    const ClassList *list = &roster->list;
    for (size_t row = 0; row < list->sheet.row_count; row++) {
        const Rows found =
            list->is_student[row] ? find_by_identifiers(list, row, kinds, book) : (Rows){0};
        if (found.count == 1) {
            join(roster, row, found.list[0], is_claimed);
        }
    }
    const bool has_same_ids = list->system == SYSTEM_CANVAS && book->system == SYSTEM_CANVAS;
    for (size_t row = 0; !has_same_ids && row < list->sheet.row_count; row++) {
        const Name name = class_list_name(list, row);
        const Rows found = class_list_find(book, BY_NAME, name.text);
        if (list->is_student[row] && roster->book_rows[row] == 0 && found.count == 1 &&
            !is_claimed[found.list[0]] && class_list_find(list, BY_NAME, name.text).count == 1) {
            join(roster, row, found.list[0], is_claimed);
        }
    }
}

static void find_kinds(const ClassList *list, HeadingKind *kinds) {
    for (size_t column = 0; column < sheet_width(&list->sheet); column++) {
        kinds[column] = heading_kind(sheet_text(&list->sheet, list->sheet.header, column).text);
    }
}

bool class_roster_open(ClassRoster *roster, const char *path, const char *match,
                       const ClassList *book, Problem *problem) {
    *roster = (ClassRoster){0};
    if (!class_list_open(&roster->list, path, match, problem)) {
        return false;
    }
    roster->book_rows = calloc(roster->list.sheet.row_count, sizeof(size_t));
    roster->roster_rows = calloc(book->sheet.row_count, sizeof(size_t));
    HeadingKind *kinds = calloc(sheet_width(&roster->list.sheet), sizeof(HeadingKind));
    bool *is_claimed = calloc(book->sheet.row_count, sizeof(bool));
    const bool has_memory = roster->book_rows != NULL && roster->roster_rows != NULL &&
                            kinds != NULL && is_claimed != NULL;
    if (has_memory) {
        find_kinds(&roster->list, kinds);
        join_all(roster, book, kinds, is_claimed);
    }
    free(kinds);
    free(is_claimed);
    return has_memory || problem_set(problem, "out of memory");
}

void class_roster_close(ClassRoster *roster) {
    class_list_close(&roster->list);
    free(roster->book_rows);
    free(roster->roster_rows);
    *roster = (ClassRoster){0};
}
