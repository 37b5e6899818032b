#include "grader/gradebook/fill.h"

#include "base/decimal.h"
#include "grader/class/policy/dates.h"
#include "grader/gradebook/feedback_return.h"
#include "grader/gradebook/mark_column.h"
#include "grader/output/json.h"

#include <stdlib.h>
#include <string.h>

static json_t *json_of_hundredths(int64_t hundredths) {
    return json_of_ratio(hundredths, HUNDREDTHS, 2);
}

bool fill_includes(const FillTarget *target, size_t row) {
    return target->only.count == 0 || rows_have(&target->only, row);
}

static bool is_locked(const ClassList *book, size_t row) {
    const size_t column = sheet_optional_column(&book->sheet, "Grade can be changed");
    return strcmp(name_fold(sheet_text(&book->sheet, row, column).text).text, "no") == 0;
}

bool fill_cell(const FillTarget *target, size_t row, Fraction fraction, json_t *working,
               Problem *problem) {
    const int64_t mark = fraction_as_mark(fraction, target->maximum);
    int64_t old = 0;
    const CellKind kind = mark_column_read(target->book, row, target->column, &old);
    const bool is_there = kind == CELL_NUMBER && old == mark;
    json_t *why_not = NULL;
    if (kind == CELL_EXCUSED || kind == CELL_WORDS) {
        why_not = json_sprintf("their cell has '%s' in it, which is not a plain number",
                               sheet_text(&target->book->sheet, row, target->column).text);
    } else if (!is_there && is_locked(target->book, row)) {
        why_not = json_string("Moodle says that their grade cannot be changed");
    } else if (!is_there && kind == CELL_NUMBER && !target->overwrites) {
        why_not = json_sprintf("their cell has %s already; --overwrite replaces it with %s",
                               decimal_short(old, HUNDREDTHS, 2).text,
                               decimal_short(mark, HUNDREDTHS, 2).text);
    }
    if (why_not != NULL) {
        json_object_set_new(working, "left_because", why_not);
        return true;
    }
    json_object_update_new(
        working, json_pack("{so so so*}", "mark", json_of_hundredths(mark), "out_of",
                           json_of_hundredths(target->maximum), "replaces",
                           kind == CELL_NUMBER && !is_there ? json_of_hundredths(old) : NULL));
    return is_there || sheet_set_number(&target->book->sheet, row, target->column, mark, problem);
}

/* "line 5: Doe, Jane (101)" */
static json_t *row_label(const ClassList *book, size_t row) {
    Student student;
    class_list_student(book, row, &student);
    return json_sprintf("line %u: %s", book->sheet.rows[row].line, student_label(&student).text);
}

static json_t *json_of_working(const ClassList *book, const StudentMark *mark, bool is_shared) {
    const HandEntry *hand = &mark->hand;
    const Lateness *lateness = &mark->lateness;
    const bool is_timed = lateness->due != 0 && lateness->handed_in != 0;
    const int64_t hand_scale = hand->out_of > 0 ? HUNDREDTHS : 0;
    json_t *working = student_to_json(&mark->from);
    json_object_update_new(
        working, json_pack("{sO? sO? so so ss? so* so* ss* ss* so* sb}", "score",
                           json_object_get(mark->hand_in, "score"), "max_score",
                           json_object_get(mark->hand_in, "max_score"), "hand_score",
                           json_of_ratio(hand->score, hand_scale, 2), "hand_out_of",
                           json_of_ratio(hand->out_of, hand_scale, 2), "left_because",
                           student_mark_is_known(mark) ? NULL : mark->unknown.text, "row",
                           mark->row != 0 ? row_label(book, mark->row) : NULL, "override_pct",
                           hand->has_override ? json_of_hundredths(hand->override) : NULL, "due",
                           lateness->due != 0 ? date_text(lateness->due).text : NULL, "handed_in",
                           is_timed ? date_text(lateness->handed_in).text : NULL, "days_late",
                           is_timed ? json_integer(lateness->days) : NULL, "flagged_late",
                           mark->from.is_flagged_late || lateness->is_flagged));
    Student member;
    if (is_shared && mark->row != 0 && class_list_student(book, mark->row, &member)) {
        json_object_set_new(working, "member", json_string(student_label(&member).text));
    }
    return working;
}

/* Moodle's worksheet can take a comment too. */
static bool fill_comment(const FillTarget *target, const LabMarks *marks, const StudentMark *mark,
                         Problem *problem) {
    Sheet *sheet = &target->book->sheet;
    const size_t column = sheet_optional_column(sheet, "Feedback comments");
    const char *comment = by_hand_comment(&marks->by_hand, &mark->from);
    if (target->book->system != SYSTEM_MOODLE || column == NO_COLUMN || comment[0] == '\0' ||
        (sheet_text(sheet, mark->row, column).text[0] != '\0' && !target->overwrites)) {
        return true;
    }
    char *html = feedback_comment_html(comment, problem);
    const bool is_set = html != NULL && sheet_set_text(sheet, mark->row, column, html, problem);
    free(html);
    return is_set;
}

json_t *fill_lab(const FillTarget *target, const LabMarks *marks, Problem *problem) {
    json_t *workings = json_array();
    for (size_t i = 0; i < marks->count; i++) {
        const StudentMark *mark = &marks->list[i];
        if (!fill_includes(target, mark->row)) {
            continue;
        }
        const bool is_shared = (i > 0 && mark[-1].hand_in == mark->hand_in) ||
                               (i + 1 < marks->count && mark[1].hand_in == mark->hand_in);
        json_t *working = json_of_working(target->book, mark, is_shared);
        json_array_append_new(workings, working);
        if (student_mark_is_known(mark) &&
            !(fill_cell(target, mark->row, student_mark_fraction(marks, mark), working, problem) &&
              fill_comment(target, marks, mark, problem))) {
            json_decref(workings);
            return NULL;
        }
    }
    return workings;
}
