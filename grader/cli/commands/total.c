/* netlab total */
#include "base/decimal.h"
#include "grader/class/stored_policy.h"
#include "grader/cli/gradebook_output.h"
#include "grader/cli/instructor.h"
#include "grader/gradebook/fill.h"
#include "grader/gradebook/headings.h"
#include "grader/gradebook/mark_column.h"
#include "grader/gradebook/term.h"
#include "grader/os/text.h"
#include "grader/output/csv.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* With no course file here, the newest copy among the marks has every lab's latest settings. */
static bool add_labs(Term *term, const Options *options, const Policy *policy, Problem *problem) {
    const char *newest = policy->path == NULL
                             ? stored_policy_newest(options->arguments, options->argument_count)
                             : NULL;
    Policy *stored = newest != NULL ? policy_read(newest, problem) : NULL;
    bool works = newest == NULL || stored != NULL;
    for (size_t i = 0; works && i < options->argument_count; i++) {
        MarksRequest request = gradebook_request(options, stored != NULL ? stored : policy,
                                                 term->book, options->arguments[i]);
        request.was_policy_named |= stored != NULL;
        LabMarks marks;
        works = lab_marks_open(&marks, &request, problem) && term_add_lab(term, &marks, problem);
        lab_marks_close(&marks);
    }
    free(stored);
    return works && term_is_whole(term, problem);
}

/* Without --column there is no cell to fill, and the target's column is NO_COLUMN. */
static bool choose_target(FillTarget *target, const Options *options, Problem *problem) {
    const Sheet *sheet = &target->book->sheet;
    target->column = NO_COLUMN;
    target->overwrites = options_have(options, OPTION_OVERWRITE);
    if (!options_have(options, OPTION_COLUMN)) {
        return true;
    }
    if (!mark_column_find(target->book, options->texts[OPTION_COLUMN], &target->column, problem)) {
        return false;
    }
    const Name heading = sheet_text(sheet, sheet->header, target->column);
    const int64_t maximum = mark_column_maximum(target->book, target->column);
    target->maximum = maximum > 0 ? maximum : ALL_PERCENT;
    return heading_lab(heading.text) == HEADING_NO_LAB ||
           options_have(options, OPTION_ANY_COLUMN) ||
           problem_set(
               problem,
               "the column '%s' names one lab; if the total belongs there, add --any-column",
               heading.text);
}

/* For the spreadsheet, each lab's percentage gets a column, and all else about the labs a note. */
static json_t *flattened(const json_t *working) {
    json_t *row = json_copy((json_t *)working);
    const json_t *labs = json_object_get(working, "labs");
    json_t *notes = json_array();
    for (size_t i = 0; i < json_array_size(labs); i++) {
        const json_t *lab = json_array_get(labs, i);
        const int number = (int)integer_at(lab, "lab");
        g_autoptr(GString) note = g_string_new(NULL);
        json_object_set(row, text_format("lab_%d_pct", number), json_object_get(lab, "pct"));
        if (strcmp(text_at(lab, "state"), "marked") != 0) {
            g_string_append_printf(note, ", %s", text_at(lab, "state"));
        }
        if (integer_at(lab, "days_late") > 0) {
            g_string_append_printf(note, ", days late: %d, slip days used: %d",
                                   (int)integer_at(lab, "days_late"),
                                   (int)integer_at(lab, "slip_days"));
        }
        g_string_append(note, json_is_true(json_object_get(lab, "dropped")) ? ", dropped" : "");
        if (note->len > 0) {
            notes_add(notes, "Lab %d%.200s.", number, note->str);
        }
    }
    json_object_set_new(row, "notes", notes);
    return row;
}

static bool write_table(const Term *term, const json_t *workings, bool has_marks, const char *path,
                        Problem *problem) {
    enum { OTHER_COLUMNS = 7 };
    char lab_columns[LAB_COUNT][sizeof "lab_255_pct"];
    const char *columns[LAB_COUNT + OTHER_COLUMNS] = {"student", "lms_id"};
    size_t count = 2;
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (labs_have(term->labs, lab)) {
            snprintf(lab_columns[lab], sizeof lab_columns[lab], "lab_%u_pct", lab);
            columns[count++] = lab_columns[lab];
        }
    }
    columns[count++] = "total_pct";
    if (has_marks) {
        columns[count++] = "mark";
        columns[count++] = "out_of";
    }
    columns[count++] = "notes";
    columns[count++] = "left_because";
    json_t *rows = json_array();
    for (size_t i = 0; i < json_array_size(workings); i++) {
        json_array_append_new(rows, flattened(json_array_get(workings, i)));
    }
    const bool is_written = csv_write_table(path, columns, count, rows, problem);
    json_decref(rows);
    return is_written;
}

static bool has_total(const json_t *working) {
    return !working_is_left(working);
}

static void print_report(const Term *term, const FillTarget *target, const json_t *workings,
                         const Options *options) {
    const Sheet *sheet = &target->book->sheet;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text,
                           "%zu of %zu students have a total. Labs: %zu; slip days: %" PRId64
                           "; lowest labs dropped: %" PRId64 ". A lab with no hand-in counts as 0.",
                           workings_count(workings, has_total), json_array_size(workings),
                           options->argument_count, term->slip_days, term->drop_lowest);
    terminal_paragraph(0, "", text->str);
    workings_print(workings, working_is_left, "No total:", "left_because");
    workings_print(workings, working_replaces,
                   "These had another mark, which is replaced:", "replaces");
    gradebook_print_lines(term->warnings);
    g_autoptr(GString) files = g_string_new(NULL);
    if (target->column == NO_COLUMN) {
        g_string_append_printf(files, "%s has each total as a percentage, and how it was reached.",
                               options->texts[OPTION_OUT_FILE]);
    } else {
        g_string_append_printf(
            files,
            "Upload %s, which has the totals in '%s', out of %s. %s shows how each was "
            "reached.",
            options->texts[OPTION_OUT_FILE], sheet_text(sheet, sheet->header, target->column).text,
            decimal_short(target->maximum, HUNDREDTHS, 2).text,
            gradebook_path_beside(options, "workings.csv"));
    }
    text_make_safe(files->str);
    printf("\n");
    terminal_paragraph(0, "", files->str);
}

static bool write_totals(const Term *term, const FillTarget *target, const Options *options,
                         json_t *workings, Problem *problem) {
    const char *out = options->texts[OPTION_OUT_FILE];
    const bool fills = target->column != NO_COLUMN;
    for (size_t row = 0; row < term->book->sheet.row_count; row++) {
        if (!term->book->is_student[row]) {
            continue;
        }
        Fraction fraction = 0;
        json_t *working = term_total(term, row, &fraction);
        json_array_append_new(workings, working);
        if (fills && fraction >= 0 && !fill_cell(target, row, fraction, working, problem)) {
            return false;
        }
    }
    return write_table(term, workings, fills,
                       fills ? gradebook_path_beside(options, "workings.csv") : out, problem) &&
           (!fills || sheet_save(&target->book->sheet, "", out, problem));
}

static Outcome report(const Term *term, const FillTarget *target, const Options *options,
                      json_t *workings, Problem *problem) {
    if (!options_have(options, OPTION_JSON)) {
        print_report(term, target, workings, options);
        return OUTCOME_SUCCESS;
    }
    return json_print(json_pack("{si so sO sO}", "format", JSON_FORMAT, "file",
                                json_of_text(options->texts[OPTION_OUT_FILE]), "students", workings,
                                "warnings", term->warnings),
                      OUTCOME_SUCCESS, problem);
}

static Outcome total(const Home *home, const Options *options, Policy *policy, Problem *problem) {
    (void)home;
    if (!instructor_needs(options, OPTIONS(OPTION_INTO, OPTION_OUT_FILE),
                          "total marks-3 marks-4 --into export.csv --out totals.csv", problem) ||
        !gradebook_may_write(options, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    ClassList book = {0};
    Term term = {0};
    FillTarget target = {&book, .column = NO_COLUMN};
    json_t *workings = json_array();
    const bool works = class_list_open(&book, options->texts[OPTION_INTO],
                                       options->texts[OPTION_MATCH], problem) &&
                       choose_target(&target, options, problem) &&
                       term_open(&term, &book, problem) &&
                       add_labs(&term, options, policy, problem) &&
                       write_totals(&term, &target, options, workings, problem);
    const Outcome outcome =
        works ? report(&term, &target, options, workings, problem) : OUTCOME_BAD_INPUT;
    json_decref(workings);
    term_close(&term);
    class_list_close(&book);
    return outcome;
}

const CliCommand command_total = {
    .name = "total",
    .argument = "DIR...",
    .summary = "work out each student's course total",
    .details = "Each DIR is the --out of one lab's batch. The course file gives the weights, the "
               "slip days and how many labs to drop. With --column it fills that column of your "
               "gradebook, and otherwise it writes a table. docs/marking.md has more.",
    .options = OPTIONS(OPTION_INTO, OPTION_COLUMN, OPTION_ANY_COLUMN, OPTION_OVERWRITE,
                       OPTION_MATCH, OPTION_ROSTER, OPTION_OUT_FILE, OPTION_COURSE),
    .teach = total,
};
