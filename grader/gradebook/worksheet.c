#include "grader/gradebook/worksheet.h"

#include "base/integers.h"
#include "grader/class/policy/dates.h"
#include "grader/output/json.h"

#include <string.h>

static const char time_heading[] = "Last modified (submission)";

/* A status is a state and then remarks: "Submitted for grading - 2 days late - Graded - ". */
static Name take_part(const char **rest) {
    static const char *const separators[] = {" -", u8" \u2013", u8" \u2014"}; /* and dashes */
    const char *start = *rest;
    for (const char *end = start; *end != '\0'; end++) {
        for (size_t i = 0; i < COUNT_OF(separators); i++) {
            if (text_starts(end, separators[i])) {
                *rest = end + strlen(separators[i]);
                return name_of(start, (size_t)(end - start));
            }
        }
    }
    *rest += strlen(start);
    return name_of(start, strlen(start));
}

static Name state_in(const Worksheet *worksheet, size_t row) {
    const Name status = sheet_text(&worksheet->list->sheet, row, worksheet->status);
    return take_part(&(const char *){status.text});
}

static Name commonest_state(const Worksheet *worksheet, const bool *has_hand_in) {
    json_t *counts = json_object();
    Name commonest = {""};
    for (size_t row = 0; row < worksheet->list->sheet.row_count; row++) {
        if (has_hand_in[row]) {
            const Name state = state_in(worksheet, row);
            const json_int_t count = integer_at(counts, state.text) + 1;
            commonest = count > integer_at(counts, commonest.text) ? state : commonest;
            json_object_set_new(counts, state.text, json_integer(count));
        }
    }
    json_decref(counts);
    /* Moodle's words for a draft end in brackets, such as "(nicht abgegeben)". */
    return strchr(commonest.text, '(') == NULL ? commonest : (Name){""};
}

Worksheet worksheet_of(const ClassList *list, const bool *has_hand_in) {
    static const char *const status_headings[] = {"Status", "Statut", "Estado", "Stato"};
    const Sheet *sheet = &list->sheet;
    Worksheet worksheet = {
        .list = list,
        .status = NO_COLUMN,
        .submitted_at = sheet_optional_column(sheet, time_heading),
        .due = sheet_optional_column(sheet, "Due date"),
        .is_english = sheet_optional_column(sheet, "Identifier") != NO_COLUMN,
    };
    for (size_t i = 0; i < COUNT_OF(status_headings) && worksheet.status == NO_COLUMN; i++) {
        worksheet.status = sheet_optional_column(sheet, status_headings[i]);
    }
    worksheet.usual_state = commonest_state(&worksheet, has_hand_in);
    return worksheet;
}

static SubmissionState state_of(const Worksheet *worksheet, const char *words) {
    const Name folded = name_fold(words);
    if (words[0] == '\0') {
        return worksheet->status == NO_COLUMN && !worksheet->is_english ? SUBMISSION_UNREADABLE
                                                                        : SUBMISSION_UNSTATED;
    }
    if (text_starts(folded.text, "draft")) {
        return SUBMISSION_DRAFT;
    }
    const bool is_submitted =
        text_starts(folded.text, "submitted") || text_starts(folded.text, "graded") ||
        (!worksheet->is_english && strcmp(words, worksheet->usual_state.text) == 0);
    return is_submitted ? SUBMISSION_SUBMITTED : SUBMISSION_OTHER;
}

static bool has_year(const char *text) {
    enum { YEAR_DIGITS = 4 };
    while (*text != '\0' && strspn(text, "0123456789") < YEAR_DIGITS) {
        text++;
    }
    return *text != '\0';
}

static void add_extension(Submission *submission, const char *date) {
    time_t when = 0;
    if (date_read(date, &when, &(Problem){""})) {
        submission->extension = (time_t)int_max(submission->extension, when);
    } else {
        submission->has_unreadable_extension = true;
    }
}

/* In any language, the only remark that has a date in it is an extension. */
static void read_remark(Submission *submission, const char *remark) {
    const char *colon = strchr(remark, ':');
    if (has_year(remark) || strstr(name_fold(remark).text, "extension") != NULL) {
        add_extension(submission, colon != NULL ? colon + 1 : remark);
    }
    submission->is_late |= text_ends(remark, " late");
}

Submission worksheet_read(const Worksheet *worksheet, size_t row) {
    const Sheet *sheet = &worksheet->list->sheet;
    const Name status = sheet_text(sheet, row, worksheet->status);
    const char *rest = status.text;
    Submission submission = {.state_words = take_part(&rest)};
    submission.state = state_of(worksheet, submission.state_words.text);
    read_remark(&submission, submission.state_words.text); /* in case the separator was lost */
    while (*rest != '\0') {
        read_remark(&submission, take_part(&rest).text);
    }
    const Name own_due = sheet_text(sheet, row, worksheet->due);
    if (strlen(own_due.text) > strlen("-")) {
        add_extension(&submission, own_due.text);
    }
    submission.submitted_at = worksheet_submitted_at(worksheet->list, row);
    submission.has_unreadable_time =
        submission.submitted_at == 0 &&
        (worksheet->submitted_at != NO_COLUMN || !worksheet->is_english);
    return submission;
}

time_t worksheet_submitted_at(const ClassList *list, size_t row) {
    const size_t column = sheet_optional_column(&list->sheet, time_heading);
    time_t when = 0;
    return date_read(sheet_text(&list->sheet, row, column).text, &when, &(Problem){""}) ? when : 0;
}
