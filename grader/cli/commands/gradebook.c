/* netlab gradebook */
#include "base/decimal.h"
#include "grader/class/marks_folder.h"
#include "grader/cli/gradebook_output.h"
#include "grader/cli/instructor.h"
#include "grader/gradebook/feedback_return.h"
#include "grader/gradebook/fill.h"
#include "grader/gradebook/mark_column.h"
#include "grader/output/csv.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Options *options;
    LabMarks marks;
    FillTarget target;
    MaximumSource maximum_source;
    json_t *workings;
    size_t feedback_pages;
} Filling;

static bool is_late(const json_t *working) {
    return working_is_filled(working) && integer_at(working, "days_late") > 0;
}

static bool is_untimed(const json_t *working) {
    return working_is_filled(working) && working_has(working, "due") &&
           strcmp(text_at(working, "system"), "canvas") != 0 && !working_has(working, "handed_in");
}

static bool is_flagged_without_penalty(const json_t *working) {
    return working_is_filled(working) && !working_has(working, "handed_in") &&
           !working_has(working, "override_pct") &&
           json_is_true(json_object_get(working, "flagged_late"));
}

static bool warn_of_absent(const Filling *filling, Problem *problem) {
    enum { NAMED = 10 };
    const ClassList *book = filling->target.book;
    bool *has_hand_in = calloc(book->sheet.row_count, sizeof(bool));
    if (has_hand_in == NULL) {
        return problem_set(problem, "out of memory");
    }
    for (size_t i = 0; i < filling->marks.count; i++) {
        has_hand_in[filling->marks.list[i].row] = true;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    size_t count = 0;
    for (size_t row = 0; row < book->sheet.row_count; row++) {
        Student student;
        if (!has_hand_in[row] && fill_includes(&filling->target, row) &&
            class_list_student(book, row, &student) && count++ < NAMED) {
            g_string_append_printf(names, "%s%.80s", count > 1 ? "; " : "",
                                   student_label(&student).text);
        }
    }
    if (count > 0) {
        notes_add(filling->marks.warnings, "Rows with no hand-in, left as they were (%zu): %s%s.",
                  count, names->str, count > NAMED ? "; and more" : "");
    }
    free(has_hand_in);
    return true;
}

/* Canvas says who is late, so for the rest no time is needed. */
static void warn_of_untimed(const Filling *filling) {
    const LabMarks *marks = &filling->marks;
    const size_t count = workings_count(filling->workings, is_untimed);
    if (count > 0 && marks->policy->labs[marks->lab].late_penalty > 0) {
        notes_add(marks->warnings,
                  "Nothing says when %zu of these were handed in, or that they are late, so they "
                  "have no penalty. Times come from Moodle's grading worksheet (give it with "
                  "--roster), or from handed_in in " BY_HAND_FILE ".",
                  count);
    }
}

static void print_report(const Filling *filling) {
    static const char *const sources[] = {
        [MAXIMUM_FROM_SHEET] = "",
        [MAXIMUM_FROM_ROSTER] = " (the maximum in Moodle's worksheet)",
        [MAXIMUM_FROM_WEIGHT] = " (the lab's weight, since the sheet gives no maximum)"};
    const Sheet *sheet = &filling->target.book->sheet;
    const json_t *workings = filling->workings;
    const Options *options = filling->options;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(
        text, "Filled %zu of %zu marks of lab %u into '%s', out of %s%s, with %s.",
        workings_count(workings, working_is_filled), json_array_size(workings), filling->marks.lab,
        sheet_text(sheet, sheet->header, filling->target.column).text,
        decimal_short(filling->target.maximum, HUNDREDTHS, 2).text,
        sources[filling->maximum_source], instructor_describe(filling->marks.policy));
    terminal_paragraph(0, "", text->str);
    workings_print(workings, working_is_left, "Not filled:", "left_because");
    workings_print(workings, is_late, "Late, by days begun:", "days_late");
    workings_print(workings, is_flagged_without_penalty,
                   "These are late, but no course file gives this lab a late_penalty:", "");
    workings_print(workings, working_replaces,
                   "These had another mark, which is replaced:", "replaces");
    gradebook_print_lines(filling->marks.warnings);
    g_autoptr(GString) files = g_string_new(NULL);
    g_string_append_printf(files, "Upload %s. %s shows how each mark was reached.",
                           options->texts[OPTION_OUT_FILE],
                           gradebook_path_beside(options, "workings.csv"));
    if (filling->feedback_pages > 0) {
        g_string_append_printf(files, " %s has the feedback to return.",
                               gradebook_path_beside(options, "feedback.zip"));
    }
    text_make_safe(files->str);
    printf("\n");
    terminal_paragraph(0, "", files->str);
}

static Outcome write_out(Filling *filling, Problem *problem) {
    static const char *const columns[] = {"student",      "lms_id",      "row",         "score",
                                          "hand_score",   "hand_out_of", "due",         "handed_in",
                                          "days_late",    "mark",        "out_of",      "replaces",
                                          "left_because", "max_score",   "override_pct"};
    const Options *options = filling->options;
    const char *out = options->texts[OPTION_OUT_FILE];
    const char *feedback = gradebook_path_beside(options, "feedback.zip");
    if (!csv_write_table(gradebook_path_beside(options, "workings.csv"), columns, COUNT_OF(columns),
                         filling->workings, problem) ||
        !feedback_return_write(&filling->marks, &filling->target.only, feedback,
                               &filling->feedback_pages, problem) ||
        !sheet_save(&filling->target.book->sheet, "", out, problem) ||
        !warn_of_absent(filling, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    warn_of_untimed(filling);
    if (!options_have(options, OPTION_JSON)) {
        print_report(filling);
        return OUTCOME_SUCCESS;
    }
    return json_print(json_pack("{si so so sI so sO sO}", "format", JSON_FORMAT, "gradebook",
                                json_of_text(out), "feedback", json_of_text(feedback), "filled",
                                (json_int_t)workings_count(filling->workings, working_is_filled),
                                "out_of", json_of_ratio(filling->target.maximum, HUNDREDTHS, 2),
                                "students", filling->workings, "warnings", filling->marks.warnings),
                      OUTCOME_SUCCESS, problem);
}

/* A column that the course file names for this lab is right, whatever its heading suggests. */
static bool choose_column(Filling *filling, Problem *problem) {
    const LabMarks *marks = &filling->marks;
    FillTarget *target = &filling->target;
    const char *usual = marks->policy->labs[marks->lab].column.text;
    const char *title = filling->options->texts[OPTION_COLUMN];
    size_t usual_column = NO_COLUMN;
    if (title == NULL && usual[0] == '\0') {
        return problem_set(problem, "this needs --column, as in '--column \"Lab %u\"'", marks->lab);
    }
    if (!mark_column_find(target->book, title != NULL ? title : usual, &target->column, problem)) {
        return false;
    }
    if (options_have(filling->options, OPTION_ANY_COLUMN)) {
        return true;
    }
    if (usual[0] != '\0' && mark_column_find(target->book, usual, &usual_column, &(Problem){""})) {
        return target->column == usual_column ||
               problem_set(problem,
                           "the course file puts lab %u in the column '%s'; to use another, add "
                           "--any-column",
                           marks->lab, usual);
    }
    return mark_column_suits_lab(target->book, target->column, marks->lab, problem);
}

static bool choose_target(Filling *filling, Problem *problem) {
    FillTarget *target = &filling->target;
    const char *who = filling->options->texts[OPTION_ONLY_STUDENT];
    const Owners only =
        who != NULL ? matcher_find_named(&filling->marks.matcher, who) : (Owners){0};
    if (only.why_not.text[0] != '\0') {
        return problem_set(problem, "%s", only.why_not.text);
    }
    if (!choose_column(filling, problem)) {
        return false;
    }
    target->only = only.rows;
    target->overwrites = options_have(filling->options, OPTION_OVERWRITE);
    target->maximum = lab_marks_maximum(&filling->marks, target->column, &filling->maximum_source);
    return target->maximum > 0 ||
           problem_set(problem,
                       "the sheet gives that column no maximum, and the lab's weight is 0");
}

static Outcome gradebook(const Home *home, const Options *options, Policy *policy,
                         Problem *problem) {
    (void)home;
    if (!instructor_needs(options, OPTIONS(OPTION_INTO, OPTION_OUT_FILE),
                          "gradebook marks-4 --into export.csv --column \"Lab 4\" --out upload.csv",
                          problem) ||
        !gradebook_may_write(options, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    ClassList book = {0};
    Filling filling = {options, .target.book = &book};
    const MarksRequest request = gradebook_request(options, policy, &book, options->argument);
    if (class_list_open(&book, options->texts[OPTION_INTO], request.match, problem) &&
        lab_marks_open(&filling.marks, &request, problem) && choose_target(&filling, problem)) {
        filling.workings = fill_lab(&filling.target, &filling.marks, problem);
    }
    const Outcome outcome =
        filling.workings != NULL ? write_out(&filling, problem) : OUTCOME_BAD_INPUT;
    json_decref(filling.workings);
    lab_marks_close(&filling.marks);
    class_list_close(&book);
    return outcome;
}

const CliCommand command_gradebook = {
    .name = "gradebook",
    .argument = "DIR",
    .summary = "put a batch's marks into your own gradebook",
    .details =
        "DIR is the --out of a batch. It fills one column, and leaves the rest as it came. A "
        "mark that cannot be known is left empty, and listed with its reason. "
        "docs/marking.md has more.",
    .options =
        OPTIONS(OPTION_INTO, OPTION_COLUMN, OPTION_ANY_COLUMN, OPTION_OVERWRITE, OPTION_MATCH,
                OPTION_ROSTER, OPTION_ONLY_STUDENT, OPTION_OUT_FILE, OPTION_COURSE),
    .teach = gradebook,
};
