#include "grader/class/roll.h"

#include "base/integers.h"
#include "grader/os/files.h"

#include <stdlib.h>
#include <string.h>

/* Marks come after these, and a mark must never be taken for a student's number. */
enum { NAMING_COLUMNS = 7 };

static const char digits[] = "0123456789";

/* The number in Moodle's "Participant 123", in any language; or NULL. */
static const char *participant_number(const char *cell) {
    enum { SHORTEST_WORD = 5 };
    const char *number = cell + strcspn(cell, digits);
    return number - cell >= SHORTEST_WORD && *number != '\0' &&
                   number[strspn(number, digits)] == '\0'
               ? number
               : NULL;
}

/* Its headings are translated, so it is known by its shape: a capital word and a number, and then
 * a name. */
static bool is_worksheet(const Sheet *sheet) {
    enum { LEAST_WIDTH = 5 };
    size_t participants = 0;
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++) {
        const Name cell = sheet_text(sheet, row, 0);
        if (cell.text[0] != '\0' && (participant_number(cell.text) == NULL ||
                                     (cell.text[0] >= 'a' && cell.text[0] <= 'z'))) {
            return false;
        }
        participants += cell.text[0] != '\0';
    }
    return participants > 0 && sheet_width(sheet) >= LEAST_WIDTH;
}

static void find_system(Roll *roll) {
    size_t other = 0;
    Problem ignored;
    if (sheet_column(&roll->sheet, "ID", &roll->id_column, &ignored) &&
        sheet_column(&roll->sheet, "Section", &other, &ignored)) {
        roll->system = SYSTEM_CANVAS;
    } else {
        roll->system = is_worksheet(&roll->sheet) ? SYSTEM_MOODLE : SYSTEM_NONE;
        roll->id_column = 0;
    }
}

static bool heading_has(const Roll *roll, size_t column, const char *const *words, size_t count) {
    const Path heading = path_format(
        " %s ", name_fold(sheet_text(&roll->sheet, roll->sheet.header, column).text).text);
    bool has = false;
    for (size_t i = 0; i < count; i++) {
        has = has || strstr(heading.text, words[i]) != NULL;
    }
    return has && strstr(heading.text, ") ") == NULL;
}

static bool names_students(const Roll *roll, size_t column) {
    static const char *const words[] = {"name", "student", "mail", "login",
                                        "user", " id ",    "_id ", "identifier"};
    return (roll->system == SYSTEM_MOODLE && column <= 1) ||
           heading_has(roll, column, words, COUNT_OF(words));
}

/* Half a name is too little to go by: one student's surname is another's first name. */
static bool has_half_names(const Roll *roll, size_t column) {
    static const char *const words[] = {"first", "given",  "fore",    "vorname",
                                        "last",  "family", "surname", "nachname"};
    return !roll->has_own_match && heading_has(roll, column, words, COUNT_OF(words));
}

/* A cell gives itself, and an address's first half. Two halves of a name give the whole. */
static void add_keys(Roll *roll, size_t column, size_t slot) {
    const bool is_half = has_half_names(roll, column);
    const bool ends_pair = is_half && column > 0 && has_half_names(roll, column - 1);
    for (size_t row = roll->sheet.header + 1; row < roll->sheet.row_count; row++) {
        Name cell = sheet_text(&roll->sheet, row, column);
        Hash *keys = &roll->rows[row].keys[2 * slot];
        if (ends_pair) {
            keys[0] =
                name_key(cell.text) + name_key(sheet_text(&roll->sheet, row, column - 1).text);
        } else if (!is_half) {
            keys[0] = name_key(cell.text);
            cell.text[strcspn(cell.text, "@")] = '\0';
            keys[1] = name_key(cell.text);
        }
    }
}

static Name id_in(const Roll *roll, size_t row) {
    const Name cell = sheet_text(&roll->sheet, row, roll->id_column);
    const char *id = roll->system == SYSTEM_MOODLE ? participant_number(cell.text) : cell.text;
    return id != NULL && id[strspn(id, digits)] == '\0' ? name_of(id, strlen(id)) : (Name){""};
}

bool roll_open(Roll *roll, const char *path, const char *match, Problem *problem) {
    *roll = (Roll){.has_own_match = match != NULL};
    if (!sheet_open(&roll->sheet, path, problem)) {
        return false;
    }
    roll->rows = calloc(roll->sheet.row_count, sizeof(RowKeys));
    if (roll->rows == NULL) {
        return problem_set(problem, "out of memory");
    }
    find_system(roll);
    for (size_t row = roll->sheet.header + 1;
         roll->system != SYSTEM_NONE && row < roll->sheet.row_count; row++) {
        roll->rows[row].id = name_key(id_in(roll, row).text);
    }
    if (match != NULL) {
        const bool is_found = sheet_column(&roll->sheet, match, &roll->match_column, problem);
        add_keys(roll, roll->match_column, 0);
        return is_found;
    }
    bool has_any = false;
    for (size_t column = NAMING_COLUMNS; column-- > 0;) {
        if (names_students(roll, column)) {
            add_keys(roll, column, column);
            roll->match_column = column;
            has_any = true;
        }
    }
    return has_any ||
           problem_set(
               problem,
               "no heading in %.600s looks like a name, login or id; give --match the one that is",
               path);
}

void roll_close(Roll *roll) {
    sheet_close(&roll->sheet);
    free(roll->rows);
    *roll = (Roll){0};
}

bool roll_student(const Roll *roll, size_t row, Student *student) {
    const bool has_ids = roll->system != SYSTEM_NONE && !roll->has_own_match;
    const size_t column = has_ids ? roll->system == SYSTEM_MOODLE : roll->match_column;
    *student = (Student){.system = has_ids ? roll->system : SYSTEM_NONE,
                         .name = sheet_text(&roll->sheet, row, column)};
    snprintf(student->id, sizeof student->id, "%.20s", has_ids ? id_in(roll, row).text : "");
    return row > roll->sheet.header && student_key(student)[0] != '\0' &&
           (roll->system == SYSTEM_NONE || id_in(roll, row).text[0] != '\0');
}

bool roll_is_named(const Roll *roll, size_t row, Hash key) {
    bool matches = roll->rows[row].id == key;
    for (size_t slot = 0; slot < MAX_ROW_KEYS; slot++) {
        matches = matches || roll->rows[row].keys[slot] == key;
    }
    Student ignored;
    return key != 0 && matches && roll_student(roll, row, &ignored);
}

size_t roll_find_name(const Roll *roll, const char *name, size_t *row) {
    const Hash key = name_key(name);
    size_t count = 0;
    for (size_t i = 0; i < roll->sheet.row_count; i++) {
        if (roll_is_named(roll, i, key)) {
            *row = i;
            count++;
        }
    }
    return count;
}

bool roll_names_by(const Roll *roll, size_t column) {
    return roll->has_own_match ? column == roll->match_column
                               : column < NAMING_COLUMNS && names_students(roll, column);
}

size_t roll_find(const Roll *roll, const Student *student, size_t *row) {
    if (roll->has_own_match && student->id[0] != '\0' &&
        roll_find_name(roll, student->id, row) > 0) {
        return roll_find_name(roll, student->id, row);
    }
    if (roll->has_own_match || student->system == SYSTEM_NONE || student->system != roll->system) {
        return roll_find_name(roll, student->name.text, row);
    }
    const Hash id = name_key(student->id);
    size_t count = 0;
    for (size_t i = 0; i < roll->sheet.row_count; i++) {
        if (id != 0 && roll->rows[i].id == id) {
            *row = i;
            count++;
        }
    }
    return count;
}

bool roll_maximum(const Roll *roll, size_t row, size_t column, int64_t *maximum) {
    const Sheet *sheet = &roll->sheet;
    if (roll->system == SYSTEM_MOODLE) {
        return sheet_number(sheet, row, column + 1, maximum);
    }
    for (size_t above = sheet->header + 1;
         roll->system == SYSTEM_CANVAS && roll->rows[above].id == 0 && above < row; above++) {
        if (sheet_number(sheet, above, column, maximum)) {
            return true; /* the row "Points Possible" */
        }
    }
    return false;
}
