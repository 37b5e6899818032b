#include "grader/gradebook/class_list.h"

#include "grader/gradebook/headings.h"
#include "grader/os/files.h"
#include "grader/os/text.h"

#include <stdlib.h>
#include <string.h>

/* More columns than this cannot all be about who a student is. */
enum { MAX_IDENTITY_COLUMNS = 12, KEYS_PER_CELL = 2, OTHER_KEYS = 9 };

static const char digits[] = "0123456789";

static bool is_number(const char *text) {
    return text[0] != '\0' && text[strspn(text, digits)] == '\0';
}

static HeadingKind kind_of(const Sheet *sheet, size_t column) {
    return heading_kind(sheet_text(sheet, sheet->header, column).text);
}

/* The number in Moodle's "Participant 123", in any language; or NULL. */
static const char *participant_number(const char *cell) {
    enum { SHORTEST_WORD = 5 };
    const char *number = cell + strcspn(cell, digits);
    return number - cell >= SHORTEST_WORD && is_number(number) ? number : NULL;
}

/* Whether most cells of a column are a capital word and a number. Rows may have been added. */
static bool has_participants(const Sheet *sheet, size_t column) {
    size_t filled = 0;
    size_t participants = 0;
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++) {
        const Name cell = sheet_text(sheet, row, column);
        filled += cell.text[0] != '\0' && !sheet_is_summary_row(sheet, row);
        participants +=
            participant_number(cell.text) != NULL && (cell.text[0] < 'a' || cell.text[0] > 'z');
    }
    return participants > 0 && 2 * participants >= filled;
}

/* A worksheet's headings are translated, so in another language it is known by its shape. */
static size_t find_participant_column(const Sheet *sheet) {
    enum { LEAST_WIDTH = 5 };
    const size_t named = sheet_optional_column(sheet, "Identifier");
    if (named != NO_COLUMN && has_participants(sheet, named)) {
        return named;
    }
    for (size_t column = 0; sheet_width(sheet) >= LEAST_WIDTH && column < sheet_width(sheet);
         column++) {
        const HeadingKind kind = kind_of(sheet, column);
        if ((kind == HEADING_NUMBER || (column == 0 && kind == HEADING_OTHER)) &&
            has_participants(sheet, column)) {
            return column;
        }
    }
    return NO_COLUMN;
}

static void find_system(ClassList *list) {
    const Sheet *sheet = &list->sheet;
    const bool is_gradebook = sheet_optional_column(sheet, "Section") != NO_COLUMN;
    list->system = SYSTEM_CANVAS;
    list->id_column = sheet_optional_column(sheet, "canvas_user_id");
    if (list->id_column == NO_COLUMN && is_gradebook) {
        list->id_column = sheet_optional_column(sheet, "ID");
    }
    if (list->id_column == NO_COLUMN ||
        (is_gradebook && has_participants(sheet, list->id_column))) {
        list->id_column = find_participant_column(sheet);
        list->system = list->id_column != NO_COLUMN ? SYSTEM_MOODLE : SYSTEM_NONE;
    }
}

static size_t nth_column(const Sheet *sheet, HeadingKind kind, size_t nth) {
    for (size_t column = 0; column < sheet_width(sheet); column++) {
        if (kind_of(sheet, column) == kind && nth-- == 0) {
            return column;
        }
    }
    return NO_COLUMN;
}

/* Half a name is too little to go by: one student's surname is another's first name. */
static void find_names(ClassList *list) {
    const Sheet *sheet = &list->sheet;
    list->name_columns[1] = nth_column(sheet, HEADING_HALF_NAME, 1);
    list->name_columns[0] =
        nth_column(sheet, list->name_columns[1] != NO_COLUMN ? HEADING_HALF_NAME : HEADING_NAME, 0);
    const bool is_translated =
        list->system == SYSTEM_MOODLE && sheet_optional_column(sheet, "Identifier") == NO_COLUMN;
    if (list->name_columns[0] == NO_COLUMN && is_translated) {
        list->name_columns[0] = list->id_column + 1;
    }
}

static Name id_in(const ClassList *list, size_t row) {
    const Name cell = sheet_text(&list->sheet, row, list->id_column);
    const char *id = list->system == SYSTEM_MOODLE ? participant_number(cell.text) : cell.text;
    if (id == NULL) {
        return (Name){""};
    }
    /* A script that takes a column with a gap for fractions writes 1001 as 1001.0. */
    const Name whole = name_of(id, strlen(id) - (text_ends(id, ".0") ? strlen(".0") : 0));
    return is_number(whole.text) ? whole : (Name){""};
}

static Name joined_name(const ClassList *list, size_t row, size_t first_half) {
    const char *name =
        text_format("%s %s", sheet_text(&list->sheet, row, list->name_columns[first_half]).text,
                    sheet_text(&list->sheet, row, list->name_columns[1 - first_half]).text);
    return name_of(name, strlen(name));
}

Name class_list_name(const ClassList *list, size_t row) {
    return joined_name(list, row, 0);
}

static Hash key_of(Lookup lookup, const char *text) {
    return name_key(lookup == BY_LETTERS || lookup == BY_GROUP ? name_letters(text).text : text);
}

static void add_key(ClassList *list, size_t row, Lookup lookup, const char *text) {
    const Hash key = key_of(lookup, text);
    if (key != 0) {
        list->index[list->index_count++] = (IndexEntry){key, (uint32_t)row, lookup};
    }
}

static void add_login(ClassList *list, size_t row, Lookup lookup, Name cell) {
    add_key(list, row, lookup, cell.text);
    if (strchr(cell.text, '@') != NULL) {
        cell.text[strcspn(cell.text, "@")] = '\0';
        add_key(list, row, lookup, cell.text);
    }
}

typedef struct {
    size_t count;
    size_t columns[MAX_IDENTITY_COLUMNS];
    HeadingKind kinds[MAX_IDENTITY_COLUMNS];
} LoginColumns;

/* A column such as "User study" has marks in it, and a mark must not be taken for an id. Marks come
 * after the first few columns. */
static void index_row(ClassList *list, size_t row, const LoginColumns *logins) {
    enum { FIRST_MARK_COLUMN = 7 };
    const Sheet *sheet = &list->sheet;
    const size_t count_before = list->index_count;
    add_key(list, row, BY_SYSTEM_ID, id_in(list, row).text);
    add_login(list, row, BY_NAME, class_list_name(list, row));
    add_key(list, row, BY_LETTERS, joined_name(list, row, 0).text);
    add_key(list, row, BY_LETTERS, joined_name(list, row, 1).text);
    add_login(list, row, BY_MATCH, sheet_text(sheet, row, list->match_column));
    add_key(list, row, BY_GIT_LOGIN, sheet_text(sheet, row, list->git_column).text);
    for (size_t i = 0; i < logins->count; i++) {
        const Name cell = sheet_text(sheet, row, logins->columns[i]);
        if (logins->kinds[i] == HEADING_NUMBER || logins->columns[i] < FIRST_MARK_COLUMN ||
            !is_number(cell.text)) {
            add_login(list, row, BY_LOGIN, cell);
        }
    }
    list->is_student[row] = list->index_count > count_before;
    if (list->is_student[row]) {
        add_key(list, row, BY_GROUP, sheet_text(sheet, row, list->group_column).text);
    }
}

static int by_key(const void *first, const void *second) {
    const IndexEntry *a = first;
    const IndexEntry *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->row > b->row) - (a->row < b->row);
}

/* A participant's number means nothing outside its own assignment, so it is no login. */
static LoginColumns find_logins(const ClassList *list) {
    LoginColumns logins = {0};
    for (size_t column = 0;
         column < sheet_width(&list->sheet) && logins.count < MAX_IDENTITY_COLUMNS; column++) {
        const HeadingKind kind = kind_of(&list->sheet, column);
        const bool is_other_name = kind == HEADING_NAME && column != list->name_columns[0];
        if ((kind == HEADING_LOGIN || kind == HEADING_NUMBER || is_other_name) &&
            (list->system != SYSTEM_MOODLE || column != list->id_column)) {
            logins.columns[logins.count] = column;
            logins.kinds[logins.count++] = kind;
        }
    }
    return logins;
}

static bool build_index(ClassList *list, Problem *problem) {
    const Sheet *sheet = &list->sheet;
    const LoginColumns logins = find_logins(list);
    if (logins.count == 0 && list->system == SYSTEM_NONE && list->match_column == NO_COLUMN &&
        list->name_columns[0] == NO_COLUMN && list->git_column == NO_COLUMN) {
        return problem_set(
            problem,
            "no heading in %.600s looks like a name, login or id; give --match the one that is",
            sheet->path);
    }
    list->is_student = calloc(sheet->row_count, sizeof(bool));
    list->index =
        calloc(sheet->row_count, (logins.count * KEYS_PER_CELL + OTHER_KEYS) * sizeof(IndexEntry));
    if (list->is_student == NULL || list->index == NULL) {
        return problem_set(problem, "out of memory");
    }
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++) {
        /* A student whose id was damaged is still a student, although no hand-in will match. */
        const bool lacks_id =
            list->system != SYSTEM_NONE && sheet_text(sheet, row, list->id_column).text[0] == '\0';
        if (!lacks_id && !sheet_is_summary_row(sheet, row)) {
            index_row(list, row, &logins);
        }
    }
    qsort(list->index, list->index_count, sizeof(IndexEntry), by_key);
    return list->index_count > 0 ||
           problem_set(problem, "%.900s has no student under its headings", sheet->path);
}

bool class_list_open(ClassList *list, const char *path, const char *match, Problem *problem) {
    *list = (ClassList){0};
    if (!sheet_open(&list->sheet, path, problem)) {
        return false;
    }
    find_system(list);
    find_names(list);
    list->group_column = nth_column(&list->sheet, HEADING_GROUP, 0);
    list->git_column = nth_column(&list->sheet, HEADING_GIT_LOGIN, 0);
    list->match_column = match != NULL ? sheet_optional_column(&list->sheet, match) : NO_COLUMN;
    return build_index(list, problem);
}

void class_list_close(ClassList *list) {
    sheet_close(&list->sheet);
    free(list->is_student);
    free(list->index);
    *list = (ClassList){0};
}

bool class_list_student(const ClassList *list, size_t row, Student *student) {
    *student = (Student){.system = list->system, .name = class_list_name(list, row)};
    snprintf(student->id, sizeof student->id, "%.20s", id_in(list, row).text);
    for (size_t column = 0; student->name.text[0] == '\0' && column < sheet_width(&list->sheet);
         column++) {
        if (class_list_identifies_by(list, column)) {
            student->name = sheet_text(&list->sheet, row, column);
        }
    }
    return list->is_student[row];
}

bool class_list_identifies_by(const ClassList *list, size_t column) {
    const HeadingKind kind = kind_of(&list->sheet, column);
    return column == list->id_column || column == list->match_column ||
           column == list->name_columns[0] || (kind != HEADING_OTHER && kind != HEADING_NAME);
}

bool rows_have(const Rows *rows, size_t row) {
    bool has = false;
    for (size_t i = 0; i < rows->count; i++) {
        has = has || rows->list[i] == row;
    }
    return has;
}

void rows_add(Rows *rows, size_t row) {
    if (rows_have(rows, row)) {
        return;
    }
    if (rows->count < MAX_GROUP_SIZE) {
        rows->list[rows->count++] = row;
    } else {
        rows->is_cut_short = true;
    }
}

static size_t first_entry(const ClassList *list, Hash key) {
    size_t low = 0;
    for (size_t high = list->index_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (list->index[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Rows class_list_find(const ClassList *list, uint32_t lookups, const char *text) {
    Rows rows = {0};
    for (uint32_t lookup = 1; lookup <= lookups; lookup <<= 1) {
        const Hash key = (lookups & lookup) != 0 ? key_of(lookup, text) : 0;
        for (size_t at = first_entry(list, key);
             at < list->index_count && list->index[at].key == key && !rows.is_cut_short; at++) {
            if (list->index[at].lookup == lookup) {
                rows_add(&rows, list->index[at].row);
            }
        }
    }
    return rows;
}
