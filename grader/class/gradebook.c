#include "grader/class/gradebook.h"

#include "base/integers.h"
#include "grader/class/by_hand.h"
#include "grader/class/dates.h"
#include "grader/class/marks_folder.h"
#include "grader/output/json.h"

#include <stdlib.h>
#include <string.h>

/* What is known of one row of the gradebook. */
typedef struct {
    uint32_t hand_ins; /* that could be its student's */
    time_t extension;  /* or 0 */
    bool has_unclear_extension;
} Seat;

typedef struct {
    const Gradebook *book;
    const LabPolicy *lab;
    ByHand by_hand;
    Seat *seats;
} Clerk;

static void seat_extensions(const Clerk *clerk, json_t *warnings) {
    const Policy *policy = clerk->book->policy;
    const Roll *roll = clerk->book->roll;
    for (const Extension *extension = policy->extensions;
         extension < policy->extensions + policy->extension_count; extension++) {
        if (&policy->labs[extension->lab] != clerk->lab) {
            continue;
        }
        size_t row = 0;
        const size_t count = roll_find_name(roll, extension->who.text, &row);
        if (count != 1) {
            notes_add(warnings,
                      "The extension for '%s' is not used: %s in the gradebook goes by that. Try "
                      "their login or address.",
                      extension->who.text, count == 0 ? "nobody" : "more than one student");
        }
        for (row = 0; count > 0 && row < roll->sheet.row_count; row++) {
            if (roll_is_named(roll, row, name_key(extension->who.text))) {
                clerk->seats[row].has_unclear_extension |=
                    count > 1 || clerk->seats[row].extension != 0;
                clerk->seats[row].extension = extension->due;
            }
        }
    }
}

/* Returns 0 if it is not known. */
static time_t time_in_export(const Roll *roll, size_t row) {
    size_t column = 0;
    time_t when = 0;
    Problem ignored;
    return sheet_column(&roll->sheet, "Last modified (submission)", &column, &ignored) &&
                   date_read(sheet_text(&roll->sheet, row, column).text, &when, &ignored)
               ? when
               : 0;
}

static int64_t days_late(const Clerk *clerk, size_t row, time_t handed_in, json_t *working) {
    const time_t due =
        clerk->seats[row].extension != 0 ? clerk->seats[row].extension : clerk->lab->due;
    handed_in = handed_in != 0 ? handed_in : time_in_export(clerk->book->roll, row);
    if (due == 0) {
        return 0;
    }
    json_object_set_new(working, "due", json_string(date_text(due).text));
    if (handed_in == 0) {
        return 0;
    }
    const int64_t days = policy_days_late(clerk->lab, due, handed_in);
    json_object_update_new(working, json_pack("{ss sI}", "handed_in", date_text(handed_in).text,
                                              "days_late", (json_int_t)days));
    return days;
}

/* It rounds once, at the end. */
static int64_t final_mark(const LabPolicy *lab, const json_t *mark, const HandEntry *hand,
                          int64_t days, int64_t maximum) {
    enum { FINE = 10000 }; /* steps in a hundredth of a per cent */
    const int64_t whole = (int64_t)ALL_PERCENT * FINE;
    const int64_t by_grader = (ALL_PERCENT - lab->hand_share) * FINE * integer_at(mark, "score") /
                              int_max(integer_at(mark, "max_score"), 1);
    const int64_t by_hand = lab->hand_share * FINE * hand->score / int_max(hand->out_of, 1);
    const int64_t kept =
        (by_grader + by_hand) * int_max(0, ALL_PERCENT - days * lab->late_penalty) / ALL_PERCENT;
    return (kept * int_min(maximum, MOST_OUT_OF) + whole / 2) / whole;
}

/* NULL if nothing stands in the way. */
static const char *obstacle(const Clerk *clerk, const json_t *mark, size_t rows, size_t row,
                            const HandEntry *hand) {
    const Sheet *sheet = &clerk->book->roll->sheet;
    const Name old = sheet_text(sheet, row, clerk->book->column);
    int64_t number = 0;
    if (rows != 1) {
        return rows == 0 ? "no row is theirs" : "more than one row could be theirs";
    }
    if (clerk->seats[row].hand_ins > 1) {
        return "another hand-in could be the same student's";
    }
    if (!json_is_integer(json_object_get(mark, "score"))) {
        return "the hand-in has no mark";
    }
    if (clerk->seats[row].has_unclear_extension) {
        return "it is not clear which extension is theirs";
    }
    if (old.text[0] != '\0' && strcmp(old.text, "-") != 0 &&
        !sheet_number(sheet, row, clerk->book->column, &number)) {
        return "their cell has words in it, such as EX";
    }
    return clerk->lab->hand_share > 0 && hand->out_of == 0
               ? "by-hand.csv has no hand_score for them"
               : NULL;
}

static void fill_row(const Clerk *clerk, const json_t *mark, size_t row, const HandEntry *hand,
                     json_t *working) {
    Roll *roll = clerk->book->roll;
    int64_t maximum = 0;
    if (!roll_maximum(roll, row, clerk->book->column, &maximum) || maximum == 0) {
        maximum = clerk->lab->weight;
    }
    const int64_t hundredths = final_mark(clerk->lab, mark, hand,
                                          days_late(clerk, row, hand->handed_in, working), maximum);
    int64_t old = 0;
    if (sheet_number(&roll->sheet, row, clerk->book->column, &old) && old != hundredths) {
        json_object_set_new(working, "replaces", json_of_ratio(old, HUNDREDTHS, 2));
    }
    sheet_fill(&roll->sheet, row, hundredths);
    json_object_update_new(working,
                           json_pack("{so so}", "mark", json_of_ratio(hundredths, HUNDREDTHS, 2),
                                     "out_of", json_of_ratio(maximum, HUNDREDTHS, 2)));
}

static bool add_working(const Clerk *clerk, const json_t *mark, json_t *workings,
                        Problem *problem) {
    Student student = {0};
    HandEntry hand;
    student_from_json(&student, mark);
    if (!by_hand_get(&clerk->by_hand, &student, &hand, problem)) {
        return false;
    }
    size_t row = 0;
    const size_t rows = roll_find(clerk->book->roll, &student, &row);
    const char *why_not = obstacle(clerk, mark, rows, row, &hand);
    json_t *working = student_to_json(&student);
    json_object_update_new(
        working,
        json_pack("{sO? so so ss?}", "score", json_object_get(mark, "score"), "hand_score",
                  json_of_ratio(hand.score, hand.out_of > 0 ? HUNDREDTHS : 0, 2), "hand_out_of",
                  json_of_ratio(hand.out_of, hand.out_of > 0 ? HUNDREDTHS : 0, 2), "left_because",
                  why_not));
    Student seated;
    if (rows == 1 && roll_student(clerk->book->roll, row, &seated)) {
        json_object_set_new(working, "row",
                            json_sprintf("line %u: %s", clerk->book->roll->sheet.rows[row].line,
                                         student_label(&seated).text));
    }
    if (why_not == NULL) {
        fill_row(clerk, mark, row, &hand, working);
    }
    json_array_append_new(workings, working);
    return true;
}

static void seat_hand_ins(const Clerk *clerk, const json_t *marks, json_t *warnings) {
    enum { NAMED = 10 };
    const Roll *roll = clerk->book->roll;
    Student student = {0};
    for (size_t i = 0; i < json_array_size(marks); i++) {
        size_t row = 0;
        if (student_from_json(&student, json_array_get(marks, i)) &&
            roll_find(roll, &student, &row) == 1) {
            clerk->seats[row].hand_ins++;
        }
    }
    Text names = {0};
    size_t count = 0;
    for (size_t row = 0; row < roll->sheet.row_count; row++) {
        if (clerk->seats[row].hand_ins == 0 && roll_student(roll, row, &student) &&
            count++ < NAMED) {
            text_add(&names, "%s%.80s", count > 1 ? "; " : "", student_label(&student).text);
        }
    }
    if (count > 0) {
        notes_add(warnings, "Rows with no hand-in, left as they were (%zu): %s%s.", count,
                  names.text, count > NAMED ? "; and more" : "");
    }
}

json_t *gradebook_fill(const Gradebook *book, json_t *warnings, Problem *problem) {
    const json_t *marks = json_object_get(book->summary, "marks");
    Clerk clerk = {book, &book->policy->labs[integer_at(book->summary, "lab")],
                   .seats = calloc(book->roll->sheet.row_count, sizeof(Seat))};
    json_t *workings = json_array();
    bool works = by_hand_open(&clerk.by_hand, book->folder, problem) &&
                 (clerk.seats != NULL || problem_set(problem, "out of memory"));
    if (works && clerk.seats != NULL) {
        seat_extensions(&clerk, warnings);
        seat_hand_ins(&clerk, marks, warnings);
        for (size_t i = 0; works && i < json_array_size(marks); i++) {
            works = add_working(&clerk, json_array_get(marks, i), workings, problem);
        }
    }
    by_hand_close(&clerk.by_hand);
    free(clerk.seats);
    if (!works) {
        json_decref(workings);
        return NULL;
    }
    return workings;
}
