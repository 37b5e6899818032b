/* netlab gradebook */
#include "grader/class/gradebook.h"
#include "grader/class/marks_folder.h"
#include "grader/cli/choices.h"
#include "grader/cli/staffroom.h"
#include "grader/os/tree.h"
#include "grader/output/csv.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <string.h>

static bool has(const json_t *working, const char *key) {
    return json_object_get(working, key) != NULL && !json_is_null(json_object_get(working, key));
}

static bool is_filled(const json_t *working) {
    return has(working, "mark");
}
static bool is_left(const json_t *working) {
    return !is_filled(working);
}
static bool is_late(const json_t *working) {
    return integer_at(working, "days_late") > 0;
}
static bool is_replaced(const json_t *working) {
    return has(working, "replaces");
}
static bool is_untimed(const json_t *working) {
    return has(working, "due") && !has(working, "handed_in");
}

static bool is_flagged_and_untimed(const json_t *working) {
    return is_untimed(working) && json_is_true(json_object_get(working, "flagged_late"));
}

static bool is_flagged_with_no_deadline(const json_t *working) {
    return is_filled(working) && !has(working, "due") &&
           json_is_true(json_object_get(working, "flagged_late"));
}

static bool has_unused_hand_score(const json_t *working) {
    return is_filled(working) && has(working, "hand_score");
}

static size_t count_of(const json_t *workings, bool (*is_so)(const json_t *working)) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(workings); i++) {
        count += is_so(json_array_get(workings, i));
    }
    return count;
}

static void print_those(const json_t *workings, bool (*is_so)(const json_t *working),
                        const char *heading, const char *key) {
    if (count_of(workings, is_so) > 0) {
        printf("\n");
        terminal_paragraph(0, "", heading);
    }
    for (size_t i = 0; i < json_array_size(workings); i++) {
        const json_t *working = json_array_get(workings, i);
        Student student;
        if (is_so(working) && student_from_json(&student, working)) {
            const Text detail = json_as_text(json_object_get(working, key));
            terminal_paragraph(2, "",
                               path_format("%s%s%.200s", student_label(&student).text,
                                           detail.text[0] != '\0' ? ": " : "", detail.text)
                                   .text);
        }
    }
}

static void print_report(const Gradebook *book, const json_t *workings, const json_t *warnings,
                         Text files) {
    const Sheet *sheet = &book->roll->sheet;
    Text text = {0};
    size_t first = 0;
    while (first < json_array_size(workings) && !is_filled(json_array_get(workings, first))) {
        first++;
    }
    const Text out_of = json_as_text(json_object_get(json_array_get(workings, first), "out_of"));
    text_add(&text, "Filled %zu of %zu marks into '%s'%s%.20s, with %s.",
             count_of(workings, is_filled), json_array_size(workings),
             sheet_text(sheet, sheet->header, book->column).text,
             out_of.text[0] != '\0' ? ", out of " : "", out_of.text,
             staffroom_describe(book->policy).text);
    terminal_paragraph(0, "", text.text);
    print_those(workings, is_left, "Not filled:", "left_because");
    print_those(workings, is_late, "Late, by days begun:", "days_late");
    print_those(workings, is_flagged_and_untimed,
                "Canvas calls these late, and gives no time, so they have no penalty. Put a time "
                "under handed_in in " BY_HAND_FILE ":",
                "");
    print_those(
        workings, is_flagged_with_no_deadline,
        "Canvas calls these late, but no course file gives a deadline, so they have no penalty:",
        "");
    if (count_of(workings, is_untimed) < count_of(workings, is_filled)) {
        print_those(workings, is_untimed, "These have no time that can be read:", "");
    }
    print_those(workings, is_replaced, "These had another mark, which is replaced:", "replaces");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        printf("\n");
        terminal_paragraph(0, "", json_line(warnings, i));
    }
    printf("\n");
    text_make_safe(files.text);
    terminal_paragraph(0, "", files.text);
}

static void add_warnings(const Gradebook *book, const json_t *workings, json_t *warnings) {
    if (count_of(workings, is_untimed) > 0) {
        notes_add(warnings, "No time is known for %zu of the %zu, so those have no late penalty.",
                  count_of(workings, is_untimed), count_of(workings, is_filled));
    }
    if (book->policy->labs[integer_at(book->summary, "lab")].hand_share == 0 &&
        count_of(workings, has_unused_hand_score) > 0) {
        notes_add(warnings,
                  "The marks in " BY_HAND_FILE
                  " count for nothing, since no course file gives this lab a hand_share.");
    }
}

static Outcome write_out(const Gradebook *book, const Options *options, json_t *workings,
                         json_t *warnings, Problem *problem) {
    static const char *const columns[] = {
        "student",   "lms_id",    "row",  "score",  "hand_score", "hand_out_of", "due",
        "handed_in", "days_late", "mark", "out_of", "replaces",   "left_because"};
    const char *out = options->texts[OPTION_OUT_FILE];
    const Path beside =
        path_format("%.*s-workings.csv",
                    (int)(strlen(out) - (text_ends(out, ".csv") ? strlen(".csv") : 0)), out);
    if (!csv_write_table(beside.text, columns, COUNT_OF(columns), workings, problem) ||
        !sheet_save(&book->roll->sheet, book->column, "", out, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    add_warnings(book, workings, warnings);
    if (options_have(options, OPTION_JSON)) {
        return json_print(json_pack("{si so sI sO sO}", "format", JSON_FORMAT, "gradebook",
                                    json_of_text(out), "filled",
                                    (json_int_t)count_of(workings, is_filled), "students", workings,
                                    "warnings", warnings),
                          OUTCOME_SUCCESS, problem);
    }
    Text files = {0};
    text_add(&files, "Upload %s. %s shows how each mark was reached.", out, beside.text);
    print_report(book, workings, warnings, files);
    return OUTCOME_SUCCESS;
}

static bool can_be_filled(const Gradebook *book, Problem *problem) {
    const Sheet *sheet = &book->roll->sheet;
    Student student;
    size_t worded = 0;
    size_t students = 0;
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++) {
        const Name cell = sheet_text(sheet, row, book->column);
        int64_t number = 0;
        if (strcmp(cell.text, "(read only)") == 0) {
            return problem_set(problem,
                               "Canvas works that column out itself; name an assignment's");
        }
        if (strcmp(sheet_text(sheet, row, 0).text, "Points Possible") == 0 &&
            cell.text[0] != '\0' && !sheet_number(sheet, row, book->column, &number)) {
            return problem_set(problem, "%.600s, line %u: '%.60s' is not a plain number of points",
                               sheet->path, sheet->rows[row].line, cell.text);
        }
        students += roll_student(book->roll, row, &student);
        worded += roll_student(book->roll, row, &student) && strlen(cell.text) > strlen("EX") &&
                  !sheet_number(sheet, row, book->column, &number);
    }
    if (students == 0) {
        return problem_set(problem, "%.900s has no student under its headings", sheet->path);
    }
    return (2 * worded <= students && !roll_names_by(book->roll, book->column)) ||
           problem_set(problem, "the column '%.200s' holds words or ids, and not marks",
                       sheet_text(sheet, sheet->header, book->column).text);
}

static bool may_write(const Options *options, Problem *problem) {
    const char *out = options->texts[OPTION_OUT_FILE];
    if (is_same_file(out, options->texts[OPTION_INTO]) ||
        is_same_file(out, path_join(options->argument, BY_HAND_FILE).text) ||
        is_same_file(out, path_join(options->argument, "results.csv").text)) {
        return problem_set(problem, "--out must be another file, so that %.600s stays as it is",
                           out);
    }
    return may_replace(out, ".csv", problem);
}

static Outcome fill(Gradebook *book, const Options *options, Problem *problem) {
    if (json_is_object(json_object_get(book->summary, "shard"))) {
        problem_set(problem, "%.900s is one shard; 'netlab merge' joins them", book->folder);
        return OUTCOME_BAD_INPUT;
    }
    if (!policy_has_lab(book->policy, (uint8_t)integer_at(book->summary, "lab"), problem) ||
        !roll_open(book->roll, options->texts[OPTION_INTO], options->texts[OPTION_MATCH],
                   problem) ||
        !sheet_column(&book->roll->sheet, options->texts[OPTION_COLUMN], &book->column, problem) ||
        !can_be_filled(book, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    json_t *warnings = json_array();
    json_t *workings = gradebook_fill(book, warnings, problem);
    const Outcome outcome = workings != NULL ? write_out(book, options, workings, warnings, problem)
                                             : OUTCOME_BAD_INPUT;
    json_decref(workings);
    json_decref(warnings);
    return outcome;
}

static Outcome gradebook(const Home *home, const Options *options, const Policy *policy,
                         Problem *problem) {
    (void)home;
    if (!staffroom_needs(options, OPTIONS(OPTION_INTO, OPTION_COLUMN, OPTION_OUT_FILE),
                         "gradebook marks-4 --into export.csv --column \"Lab 4\" --out upload.csv",
                         problem) ||
        !may_write(options, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    json_t *summary = marks_read(options->argument, problem);
    Roll roll = {0};
    Gradebook book = {summary, options->argument, policy, .roll = &roll};
    const Outcome outcome = summary != NULL ? fill(&book, options, problem) : OUTCOME_BAD_INPUT;
    roll_close(&roll);
    json_decref(summary);
    return outcome;
}

const CliCommand command_gradebook = {
    .name = "gradebook",
    .argument = "DIR",
    .summary = "put a batch's marks into your own gradebook",
    .details = "DIR is the --out of a batch. It fills one column, and leaves every other byte as "
               "it came. docs/marking.md has more.",
    .options = OPTIONS(OPTION_INTO, OPTION_COLUMN, OPTION_MATCH, OPTION_OUT_FILE, OPTION_COURSE),
    .teach = gradebook,
};
