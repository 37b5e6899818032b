#include "grader/gradebook/lab_marks.h"

#include "grader/class/marks_folder.h"
#include "grader/class/policy/policy_text.h"
#include "grader/class/stored_policy.h"
#include "grader/gradebook/mark_column.h"
#include "grader/output/json.h"

#include <stdlib.h>
#include <string.h>

static bool open_roster(LabMarks *marks, const MarksRequest *request, Problem *problem) {
    const ClassList *book = request->book;
    marks->roster_path = request->roster != NULL ? text_keep(request->roster)
                                                 : path_join(marks->folder, ROSTER_FILE);
    const bool has_roster = request->roster != NULL || is_file(marks->roster_path);
    if (has_roster &&
        !class_roster_open(&marks->roster, marks->roster_path, request->match, book, problem)) {
        return false;
    }
    const bool roster_has_match = has_roster && marks->roster.list.match_column != NO_COLUMN;
    if (request->match != NULL && !roster_has_match &&
        !sheet_column(&book->sheet, request->match, &(size_t){0}, problem)) {
        return false;
    }
    marks->matcher = matcher_for(book, has_roster ? &marks->roster : NULL,
                                 json_object_get(marks->summary, "marks"));
    return true;
}

static bool add_mark(LabMarks *marks, const StudentMark *mark, Problem *problem) {
    StudentMark *list = realloc(marks->list, (marks->count + 1) * sizeof *list);
    if (list == NULL) {
        return problem_set(problem, "out of memory");
    }
    marks->list = list;
    list[marks->count++] = *mark;
    return true;
}

/* Reads belongs_to. If any of its names is wrong, nobody gets the mark. */
static Owners find_typed_owners(const Matcher *matcher, const char *names) {
    Owners all = {0};
    for (const char *rest = names; *rest != '\0'; rest += *rest == ';') {
        const Name who = name_of(rest, strcspn(rest, ";"));
        const Owners one = matcher_find_named(matcher, who.text);
        rest += strcspn(rest, ";");
        if (who.text[0] != '\0' && one.why_not.text[0] != '\0') {
            all.rows = (Rows){0};
            problem_set(&all.why_not, "belongs_to in " BY_HAND_FILE " is wrong: %.600s",
                        one.why_not.text);
            return all;
        }
        for (size_t i = 0; i < one.rows.count; i++) {
            rows_add(&all.rows, one.rows.list[i]);
        }
    }
    return all;
}

static bool add_hand_in(LabMarks *marks, const json_t *hand_in, Problem *problem) {
    StudentMark mark = {.hand_in = hand_in};
    if (!student_from_json(&mark.from, hand_in)) {
        return problem_set(problem, "%.900s/" SUMMARY_FILE " is damaged", marks->folder);
    }
    if (!by_hand_get(&marks->by_hand, &mark.from, &mark.hand, problem)) {
        return false;
    }
    const char *owners = mark.hand.belongs_to.text;
    Owners match = {0};
    mark.is_set_aside = strcmp(name_fold(owners).text, "nobody") == 0;
    if (mark.is_set_aside) {
        problem_set(&match.why_not, BY_HAND_FILE " says that it belongs to nobody");
    } else {
        match = owners[strspn(owners, "; ")] != '\0'
                    ? find_typed_owners(&marks->matcher, owners)
                    : matcher_find_hand_in(&marks->matcher, &mark.from);
    }
    for (size_t i = 0; i < match.rows.count; i++) {
        mark.row = match.rows.list[i];
        if (!add_mark(marks, &mark, problem)) {
            return false;
        }
    }
    mark.row = 0;
    mark.unknown = match.why_not;
    return student_mark_is_known(&mark) || add_mark(marks, &mark, problem);
}

/* The row of the worksheet for a row of the gradebook, or 0. */
static size_t worksheet_row(const LabMarks *marks, const ClassList *worksheet, size_t row) {
    return worksheet == marks->matcher.book ? row : marks->roster.roster_rows[row];
}

static bool find_worksheet(LabMarks *marks, Problem *problem) {
    const ClassList *book = marks->matcher.book;
    const ClassList *list = book->system == SYSTEM_MOODLE ? book : &marks->roster.list;
    if (list->system != SYSTEM_MOODLE) {
        return true;
    }
    bool *has_hand_in = calloc(list->sheet.row_count, sizeof(bool));
    if (has_hand_in == NULL) {
        return problem_set(problem, "out of memory");
    }
    for (size_t i = 0; i < marks->count; i++) {
        has_hand_in[worksheet_row(marks, list, marks->list[i].row)] = true;
    }
    has_hand_in[0] = false;
    marks->worksheet = worksheet_of(list, has_hand_in);
    free(has_hand_in);
    return true;
}

Submission lab_marks_submission(const LabMarks *marks, size_t row) {
    if (marks->worksheet.list == NULL) {
        return (Submission){0};
    }
    const size_t own_row = worksheet_row(marks, marks->worksheet.list, row);
    return own_row != 0 ? worksheet_read(&marks->worksheet, own_row)
                        : (Submission){.has_unreadable_time = true};
}

/* Moodle numbers the participants of each assignment afresh. It is empty in any other sheet. */
static Name participant_in(const ClassList *list, size_t row) {
    Student student = {0};
    if (list->system == SYSTEM_MOODLE && row != 0) {
        class_list_student(list, row, &student);
    }
    return name_of(student.id, strlen(student.id));
}

/* The roster is the worksheet that came with the download, so one that is filled must agree. */
static bool agrees_with_roster(const LabMarks *marks, size_t row, Problem *why) {
    const ClassList *roster = &marks->roster.list;
    if (marks->worksheet.list == roster || roster->system != SYSTEM_MOODLE ||
        marks->roster.roster_rows[row] == 0) {
        return true;
    }
    const size_t roster_row = marks->roster.roster_rows[row];
    if (strcmp(participant_in(roster, roster_row).text,
               participant_in(marks->matcher.book, row).text) != 0) {
        return problem_set(why, "this worksheet and %.600s are of different assignments",
                           roster->sheet.path);
    }
    const time_t downloaded = worksheet_submitted_at(roster, roster_row);
    return downloaded == 0 || worksheet_submitted_at(marks->matcher.book, row) <= downloaded ||
           problem_set(why, "Moodle has a newer submission from them; download it, and run batch "
                            "with this worksheet as --roster");
}

static bool has_right_worksheet(const LabMarks *marks, const StudentMark *mark, Problem *why) {
    const ClassList *worksheet = marks->worksheet.list;
    if (worksheet == NULL || mark->from.system != SYSTEM_MOODLE) {
        return true;
    }
    const size_t row = worksheet_row(marks, worksheet, mark->row);
    if (row == 0) {
        return mark->hand.handed_in != 0 ||
               problem_set(why, "they are not in the worksheet %.600s; it must list every section",
                           worksheet->sheet.path);
    }
    const Rows group = class_list_find(worksheet, BY_GROUP, mark->from.name.text);
    const bool is_theirs = strcmp(participant_in(worksheet, row).text, mark->from.id) == 0 ||
                           rows_have(&group, row) || mark->hand.belongs_to.text[0] != '\0';
    return (is_theirs || problem_set(why, "%.600s is the worksheet of another assignment",
                                     worksheet->sheet.path)) &&
           agrees_with_roster(marks, mark->row, why);
}

static bool is_submitted(const Submission *submission, const HandEntry *hand, Problem *why) {
    static const char remedy[] = "to accept it, fill in handed_in in " BY_HAND_FILE;
    if (hand->handed_in != 0) {
        return true;
    }
    switch (submission->state) {
    case SUBMISSION_DRAFT:
        return problem_set(why, "it is a draft that was never submitted; %s", remedy);
    case SUBMISSION_OTHER:
        return problem_set(why, "its status in Moodle is '%s'; %s", submission->state_words.text,
                           remedy);
    case SUBMISSION_UNREADABLE:
        return problem_set(why, "its status cannot be read; download the worksheet in English");
    default:
        return true;
    }
}

static bool has_current_score(const LabMarks *marks, const json_t *hand_in, Problem *why) {
    const json_int_t score = integer_at(hand_in, "score");
    const json_int_t most = integer_at(hand_in, "max_score");
    if (!json_is_integer(json_object_get(hand_in, "score")) || score < 0 || score > most ||
        most < 1 || most > MAX_CHECKS * MAX_CHECK_POINTS) {
        return problem_set(why, "the hand-in has no mark (%.20s)", text_at(hand_in, "status"));
    }
    const json_t *scoring = json_object_get(hand_in, "scoring");
    const PointChanges *points = &marks->policy->labs[marks->lab].points;
    json_t *now = json_of_hash(policy_scoring_hash(marks->policy, marks->lab));
    const bool is_current =
        scoring != NULL ? json_equal(scoring, now) : points_list(points, marks->lab)[0] == '\0';
    json_decref(now);
    return is_current ||
           problem_set(why, "the course file's points or borrowing have changed since "
                            "it was graded; run batch on it again");
}

static bool find_earned(const LabPolicy *lab, StudentMark *mark) {
    const HandEntry *hand = &mark->hand;
    if (lab->hand_share > 0 && hand->out_of == 0) {
        return problem_set(&mark->unknown, BY_HAND_FILE " has no hand_score for them");
    }
    if (!lab->has_hand_share && hand->out_of > 0) {
        return problem_set(&mark->unknown, BY_HAND_FILE " has a hand_score for them, and no course "
                                                        "file gives this lab a hand_share");
    }
    const Fraction by_grader =
        fraction_of(integer_at(mark->hand_in, "score"), integer_at(mark->hand_in, "max_score"));
    const Fraction by_hand = fraction_of(hand->score, int_max(hand->out_of, 1));
    mark->earned = (by_grader * (ALL_PERCENT - lab->hand_share) + by_hand * lab->hand_share +
                    ALL_PERCENT - 1) /
                   ALL_PERCENT;
    return true;
}

static void decide(const LabMarks *marks, const Deadlines *deadlines, StudentMark *mark) {
    if (mark->hand.needs_check) {
        problem_set(&mark->unknown,
                    "they have handed in again since their row of " BY_HAND_FILE
                    " was filled in; correct it, or delete the word '" CHECK_WORD "' there");
        return;
    }
    if (mark->hand.has_override) {
        mark->earned = fraction_of(mark->hand.override, ALL_PERCENT);
        return;
    }
    const Submission submission = lab_marks_submission(marks, mark->row);
    if (has_right_worksheet(marks, mark, &mark->unknown) &&
        is_submitted(&submission, &mark->hand, &mark->unknown) &&
        has_current_score(marks, mark->hand_in, &mark->unknown) &&
        lateness_find(&mark->lateness, deadlines, mark->row, &mark->from, &submission,
                      mark->hand.handed_in, &mark->unknown)) {
        find_earned(deadlines->lab, mark);
    }
}

static bool decide_all(LabMarks *marks, Problem *problem) {
    uint32_t *hand_ins = calloc(marks->matcher.book->sheet.row_count, sizeof(uint32_t));
    if (hand_ins == NULL) {
        return problem_set(problem, "out of memory");
    }
    Deadlines deadlines;
    const bool works =
        deadlines_find(&deadlines, marks->policy, marks->lab, &marks->matcher,
                       json_object_get(marks->summary, "marks"), marks->warnings, problem);
    for (size_t i = 0; i < marks->count; i++) {
        hand_ins[marks->list[i].row]++;
    }
    for (size_t i = 0; works && i < marks->count; i++) {
        StudentMark *mark = &marks->list[i];
        if (mark->row != 0 && hand_ins[mark->row] > 1) {
            problem_set(&mark->unknown, "another hand-in is the same student's; in " BY_HAND_FILE
                                        ", put nobody under belongs_to for the one to ignore");
        } else if (mark->row != 0) {
            decide(marks, &deadlines, mark);
        }
    }
    deadlines_free(&deadlines);
    free(hand_ins);
    return works;
}

bool lab_marks_open(LabMarks *marks, const MarksRequest *request, Problem *problem) {
    *marks = (LabMarks){.folder = request->folder,
                        .summary = marks_read(request->folder, problem),
                        .warnings = json_array()};
    if (marks->summary == NULL) {
        return false;
    }
    if (json_is_object(json_object_get(marks->summary, "shard"))) {
        return problem_set(problem, "%.900s is one shard; 'netlab merge' joins them",
                           marks->folder);
    }
    const json_t *hand_ins = json_object_get(marks->summary, "marks");
    marks->lab = (uint8_t)integer_at(marks->summary, "lab");
    marks->policy = stored_policy_choose(request->policy_here, request->was_policy_named,
                                         marks->summary, marks->folder, problem);
    bool works = marks->policy != NULL && policy_has_lab(marks->policy, marks->lab, problem) &&
                 by_hand_open(&marks->by_hand, marks->folder, problem) &&
                 by_hand_check(&marks->by_hand, hand_ins, problem) &&
                 open_roster(marks, request, problem);
    for (size_t i = 0; works && i < json_array_size(hand_ins); i++) {
        works = add_hand_in(marks, json_array_get(hand_ins, i), problem);
    }
    return works && find_worksheet(marks, problem) && decide_all(marks, problem);
}

void lab_marks_close(LabMarks *marks) {
    json_decref(marks->summary);
    json_decref(marks->warnings);
    free(marks->policy);
    free(marks->list);
    by_hand_close(&marks->by_hand);
    class_roster_close(&marks->roster);
    *marks = (LabMarks){0};
}

int64_t lab_marks_maximum(const LabMarks *marks, size_t column, MaximumSource *source) {
    const ClassList *worksheet = marks->worksheet.list;
    const int64_t in_sheet = mark_column_maximum(marks->matcher.book, column);
    const int64_t in_roster = worksheet != NULL ? mark_column_maximum(worksheet, NO_COLUMN) : 0;
    if (in_sheet > 0 || in_roster > 0) {
        *source = in_sheet > 0 ? MAXIMUM_FROM_SHEET : MAXIMUM_FROM_ROSTER;
        return int_min(in_sheet > 0 ? in_sheet : in_roster, MOST_OUT_OF);
    }
    *source = MAXIMUM_FROM_WEIGHT;
    return marks->policy->labs[marks->lab].weight;
}

Fraction student_mark_fraction(const LabMarks *marks, const StudentMark *mark) {
    return fraction_after_penalty(mark->earned, mark->lateness.days,
                                  marks->policy->labs[marks->lab].late_penalty);
}
