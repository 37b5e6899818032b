#include "grader/gradebook/term.h"

#include "base/decimal.h"
#include "grader/class/marks_folder.h"
#include "grader/gradebook/mark_column.h"
#include "grader/output/json.h"

#include <stdlib.h>

bool term_open(Term *term, const ClassList *book, Problem *problem) {
    *term = (Term){book, calloc(book->sheet.row_count, sizeof(TermRow)), .warnings = json_array()};
    return term->rows != NULL || problem_set(problem, "out of memory");
}

void term_close(Term *term) {
    for (size_t row = 0; term->rows != NULL && row < term->book->sheet.row_count; row++) {
        json_decref(term->rows[row].unknown);
    }
    free(term->rows);
    json_decref(term->warnings);
    *term = (Term){0};
}

/* One lab's marks, beside the gradebook's own column for that lab. */
typedef struct {
    const LabMarks *marks;
    size_t column; /* or NO_COLUMN */
    int64_t maximum;
    const StudentMark *unmatched; /* a hand-in that could be any absent student's, or NULL */
} LabSource;

static LabState state_without_hand_in(const LabSource *source, size_t row, Problem *why) {
    if (lab_marks_submission(source->marks, row).state == SUBMISSION_SUBMITTED) {
        problem_set(why, "Moodle has a submission from them that is not in %.600s",
                    source->marks->folder);
        return LAB_UNKNOWN;
    }
    if (source->unmatched != NULL) {
        problem_set(why,
                    "they have no hand-in, and that of %s has no row, so it may be theirs; fill in "
                    "its belongs_to in " BY_HAND_FILE ", or give a roster",
                    student_label(&source->unmatched->from).text);
        return LAB_UNKNOWN;
    }
    return LAB_NOT_HANDED_IN;
}

/* `mark` is NULL if they have no hand-in. */
static LabState find_state(const LabSource *source, size_t row, const StudentMark *mark,
                           CountedLab *lab, Problem *why) {
    const ClassList *book = source->marks->matcher.book;
    int64_t typed = 0;
    const CellKind cell = mark_column_read(book, row, source->column, &typed);
    if (cell == CELL_EXCUSED) {
        return LAB_EXCUSED;
    }
    if (cell == CELL_WORDS || typed > 2 * source->maximum || typed > MOST_OUT_OF) {
        problem_set(why, "the gradebook has '%s', which is not a mark out of %s",
                    sheet_text(&book->sheet, row, source->column).text,
                    decimal_short(source->maximum, HUNDREDTHS, 2).text);
        return LAB_UNKNOWN;
    }
    if (mark != NULL && student_mark_is_known(mark)) {
        const int64_t ours =
            fraction_as_mark(student_mark_fraction(source->marks, mark), source->maximum);
        lab->earned = mark->earned;
        lab->days_late = mark->lateness.days;
        problem_set(why,
                    "the gradebook has %s, and netlab's mark is %s; if netlab's is right, upload "
                    "it, and if not, put "
                    "yours under override_pct in " BY_HAND_FILE,
                    decimal_short(typed, HUNDREDTHS, 2).text,
                    decimal_short(ours, HUNDREDTHS, 2).text);
        return cell == CELL_EMPTY || typed == ours ? LAB_MARKED : LAB_UNKNOWN;
    }
    /* A course system may give 0 by itself to anyone with no mark. The number for a hand-in that
     * has a score may be an old one of netlab's, or lack its slip days. */
    const bool is_staffs =
        mark != NULL ? !json_is_integer(json_object_get(mark->hand_in, "score")) : typed > 0;
    if (cell == CELL_NUMBER && is_staffs) {
        lab->earned = fraction_of(typed, int_max(source->maximum, 1));
        return LAB_TYPED;
    }
    if (mark == NULL) {
        return state_without_hand_in(source, row, why);
    }
    *why = mark->unknown;
    return LAB_UNKNOWN;
}

static void add_row(Term *term, const LabSource *source, size_t row, const StudentMark *mark) {
    const uint8_t number = source->marks->lab;
    const LabPolicy *policy = &source->marks->policy->labs[number];
    TermRow *student = &term->rows[row];
    CountedLab *lab = &student->labs[number];
    Problem why;
    student->states[number] = find_state(source, row, mark, lab, &why);
    lab->weight = student->states[number] != LAB_EXCUSED ? policy->weight : 0;
    lab->late_penalty = policy->late_penalty;
    if (student->states[number] == LAB_UNKNOWN && lab->weight > 0) {
        student->unknown = student->unknown != NULL ? student->unknown : json_array();
        notes_add(student->unknown, "Lab %u: %.900s.", number, why.text);
    }
}

static bool take_rules(Term *term, const LabMarks *marks, Problem *problem) {
    const Policy *policy = marks->policy;
    if (labs_have(term->labs, marks->lab)) {
        return problem_set(problem, "%.900s is a second folder for lab %u", marks->folder,
                           marks->lab);
    }
    if (term->labs != 0 &&
        (policy->slip_days != term->slip_days || policy->drop_lowest != term->drop_lowest)) {
        return problem_set(problem,
                           "%.600s was marked with other slip_days or drop_lowest than the folders "
                           "before it; give the course file with --course",
                           marks->folder);
    }
    term->labs |= LAB(marks->lab);
    term->slip_days = policy->slip_days;
    term->drop_lowest = policy->drop_lowest;
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        term->expected |=
            labs_have(policy->listed, lab) && policy->labs[lab].weight > 0 ? LAB(lab) : 0;
    }
    return true;
}

/* Moodle has its times, drafts and extensions only in each assignment's own worksheet. */
static bool has_needed_worksheet(const LabMarks *marks, Problem *problem) {
    const LabPolicy *policy = &marks->policy->labs[marks->lab];
    bool is_needed = false;
    for (size_t i = 0; policy->late_penalty > 0 && policy->due != 0 && i < marks->count; i++) {
        is_needed = is_needed || marks->list[i].from.system == SYSTEM_MOODLE;
    }
    return !is_needed || marks->worksheet.list != NULL ||
           problem_set(problem,
                       "lab %u has a late penalty, and Moodle's download has no times; copy that "
                       "assignment's grading worksheet to %.600s",
                       marks->lab, path_join(marks->folder, ROSTER_FILE));
}

static bool find_column(const LabMarks *marks, size_t *column, Problem *problem) {
    const char *title = marks->policy->labs[marks->lab].column.text;
    *column = mark_column_of_lab(marks->matcher.book, marks->lab);
    return title[0] == '\0' || mark_column_find(marks->matcher.book, title, column, problem);
}

bool term_add_lab(Term *term, const LabMarks *marks, Problem *problem) {
    LabSource source = {.marks = marks};
    if (!take_rules(term, marks, problem) || !has_needed_worksheet(marks, problem) ||
        !find_column(marks, &source.column, problem)) {
        return false;
    }
    source.maximum = lab_marks_maximum(marks, source.column, &(MaximumSource){0});
    for (size_t i = 0; i < marks->count; i++) {
        const StudentMark *mark = &marks->list[i];
        if (mark->row == 0 && !mark->is_set_aside) {
            source.unmatched = mark;
            notes_add(term->warnings, "Lab %u: the hand-in of %s is not counted: %.600s.",
                      marks->lab, student_label(&mark->from).text, mark->unknown.text);
        } else if (mark->row != 0 && term->rows[mark->row].states[marks->lab] == LAB_NOT_IN_TERM) {
            add_row(term, &source, mark->row, mark);
        }
    }
    for (size_t row = 0; row < term->book->sheet.row_count; row++) {
        if (term->book->is_student[row] && term->rows[row].states[marks->lab] == LAB_NOT_IN_TERM) {
            add_row(term, &source, row, NULL);
        }
    }
    for (size_t i = 0; i < json_array_size(marks->warnings); i++) {
        notes_add(term->warnings, "Lab %u: %s", marks->lab, json_line(marks->warnings, i));
    }
    return true;
}

bool term_is_whole(const Term *term, Problem *problem) {
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (labs_have(term->expected & ~term->labs, lab)) {
            return problem_set(problem,
                               "the course file has [lab %u], and none of these folders has its "
                               "marks; add that folder, or give the lab 'weight = 0'",
                               lab);
        }
    }
    return true;
}

static json_t *json_of_percentage(Fraction fraction) {
    return json_of_ratio(fraction_as_mark(fraction, ALL_PERCENT), HUNDREDTHS, 2);
}

static json_t *json_of_lab(const TermRow *student, const CourseTotal *total, uint8_t number) {
    static const char *const states[] = {[LAB_MARKED] = "marked",
                                         [LAB_TYPED] = "from the gradebook",
                                         [LAB_NOT_HANDED_IN] = "no hand-in",
                                         [LAB_EXCUSED] = "excused",
                                         [LAB_UNKNOWN] = "unknown"};
    const CountedLab *lab = &student->labs[number];
    const LabState state = student->states[number];
    const Fraction fraction = fraction_after_penalty(
        lab->earned, lab->days_late - total->slip_days[number], lab->late_penalty);
    return json_pack(
        "{si ss so so sI sI sb}", "lab", number, "state", states[state], "weight",
        json_of_ratio(lab->weight, HUNDREDTHS, 2), "pct",
        state == LAB_EXCUSED || state == LAB_UNKNOWN ? json_null() : json_of_percentage(fraction),
        "days_late", (json_int_t)lab->days_late, "slip_days", (json_int_t)total->slip_days[number],
        "dropped", labs_have(total->dropped, number));
}

json_t *term_total(const Term *term, size_t row, Fraction *fraction) {
    const TermRow *student = &term->rows[row];
    int64_t weights = 0;
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        weights += student->labs[lab].weight;
    }
    const bool is_known = student->unknown == NULL && weights > 0;
    const CourseTotal total = is_known
                                  ? best_total(student->labs, term->slip_days, term->drop_lowest)
                                  : (CourseTotal){.fraction = -1};
    json_t *labs = json_array();
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (labs_have(term->labs, lab)) {
            json_array_append_new(labs, json_of_lab(student, &total, lab));
        }
    }
    Student who;
    class_list_student(term->book, row, &who);
    const char *why_not = weights > 0 ? json_as_text(student->unknown) : "No lab counts for them.";
    *fraction = total.fraction;
    return json_pack("{ss ss so so ss?}", "student", who.name.text, "lms_id", who.id, "labs", labs,
                     "total_pct", is_known ? json_of_percentage(total.fraction) : json_null(),
                     "left_because", is_known ? NULL : why_not);
}
