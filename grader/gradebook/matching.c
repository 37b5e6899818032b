#include "grader/gradebook/matching.h"

#include <string.h>

static const char ambiguous[] = "more than one row could be theirs";

/* What one sheet says of a hand-in. If it finds no rows and gives no reason, it does not know the
 * hand-in at all. */
static Owners found(Rows rows) {
    return (Owners){.rows = rows};
}

static Owners refused(const char *why) {
    Owners match = {0};
    problem_set(&match.why_not, "%s", why);
    return match;
}

static Owners one_of(Rows rows) {
    return rows.count > 1 ? refused(ambiguous) : found(rows);
}

static bool is_known(const Owners *match) {
    return match->rows.count > 0 || match->why_not.text[0] != '\0';
}

static bool has_match_column(const ClassList *list) {
    return list->match_column != NO_COLUMN;
}

/* "Team 1 1" and "Team 11" have the same letters, and are two groups. */
static Owners whole_group(const ClassList *list, Rows members) {
    const Sheet *sheet = &list->sheet;
    const Name group = name_fold(sheet_text(sheet, members.list[0], list->group_column).text);
    for (size_t i = 1; i < members.count; i++) {
        const Name other = name_fold(sheet_text(sheet, members.list[i], list->group_column).text);
        if (strcmp(other.text, group.text) != 0) {
            return refused("more than one group could be meant");
        }
    }
    return members.is_cut_short ? refused("its group has over the limit of 64 members")
                                : found(members);
}

static Rows find_by_name(const ClassList *list, uint32_t lookups, const char *name) {
    if (has_match_column(list)) {
        return class_list_find(list, BY_MATCH, name);
    }
    const Rows rows = class_list_find(list, lookups, name);
    return rows.count > 0 || (lookups & BY_NAME) == 0 ? rows
                                                      : class_list_find(list, BY_LETTERS, name);
}

/* With anonymous marking, Moodle's only name for a student is "Participant". */
static bool name_agrees(const ClassList *list, size_t row, const char *name) {
    const Name full_name = class_list_name(list, row);
    const Name identifier = sheet_text(&list->sheet, row, list->id_column);
    if (list->system == SYSTEM_MOODLE && names_agree(name, identifier.text)) {
        return true;
    }
    return full_name.text[0] != '\0' ? names_agree(name, full_name.text)
                                     : list->system == SYSTEM_CANVAS || has_match_column(list);
}

static Owners contradiction(const ClassList *list, size_t row, const Student *from) {
    Owners match = {0};
    problem_set(
        &match.why_not,
        "the row with the id %s is for '%s'. If this is a group, give the roster that has its "
        "members; if not, fill in belongs_to in by-hand.csv",
        from->id, class_list_name(list, row).text);
    return match;
}

/* Moodle gives a group's hand-in the group's own id, which may equal any participant's. Canvas
 * gives it the id of one member. */
static Owners match_with_id(const ClassList *list, const Student *from) {
    const char *name = from->name.text;
    const bool has_same_ids = list->system == from->system && !has_match_column(list);
    const Lookup id_lookup = has_same_ids ? BY_SYSTEM_ID : BY_LOGIN;
    const Rows by_id =
        class_list_find(list, has_match_column(list) ? BY_MATCH : id_lookup, from->id);
    const Rows group = class_list_find(list, BY_GROUP, name);
    const bool is_one = by_id.count == 1;
    const bool is_theirs = is_one && name_agrees(list, by_id.list[0], name);
    const bool is_member = is_one && rows_have(&group, by_id.list[0]);
    const bool needs_member = from->system == SYSTEM_CANVAS && has_same_ids;
    if (group.count > 0 && (is_member || !needs_member)) {
        return is_theirs && !is_member ? refused("both a student and a group have that name")
                                       : whole_group(list, group);
    }
    if (is_theirs || (has_same_ids && !is_one)) {
        return one_of(by_id);
    }
    const Rows by_name = has_same_ids ? (Rows){0} : find_by_name(list, BY_NAME, name);
    const bool is_contradicted = is_one && (has_same_ids || has_match_column(list));
    return by_name.count == 0 && is_contradicted ? contradiction(list, by_id.list[0], from)
                                                 : one_of(by_name);
}

static Owners match_without_id(const ClassList *list, const char *name, uint32_t lookups) {
    const Rows students = find_by_name(list, lookups, name);
    const Rows group = class_list_find(list, BY_GROUP, name);
    if (group.count == 0) {
        return one_of(students);
    }
    return students.count > 1 || (students.count == 1 && !rows_have(&group, students.list[0]))
               ? refused("both a student and a group have that name")
               : whole_group(list, group);
}

static bool has_git_logins(const Matcher *matcher) {
    return matcher->book->git_column != NO_COLUMN ||
           (matcher->roster != NULL && matcher->roster->list.git_column != NO_COLUMN);
}

static Owners match_in(const Matcher *matcher, const ClassList *list, const Student *from) {
    const char *name = from->name.text;
    const char *prefix = matcher->clone_prefix.text;
    if (from->id[0] != '\0') {
        return match_with_id(list, from);
    }
    if (prefix[0] != '\0' && text_starts(name, prefix)) {
        return match_without_id(list, name + strlen(prefix),
                                has_git_logins(matcher) ? BY_GIT_LOGIN : BY_LOGIN);
    }
    return match_without_id(list, name,
                            from->system == SYSTEM_BLACKBOARD ? BY_LOGIN
                                                              : BY_LOGIN | BY_GIT_LOGIN | BY_NAME);
}

static Owners in_gradebook(const ClassRoster *roster, const Owners *in_roster) {
    Owners match = {.why_not = in_roster->why_not};
    for (size_t i = 0; i < in_roster->rows.count; i++) {
        const size_t row = in_roster->rows.list[i];
        Student student;
        if (roster->book_rows[row] != 0) {
            rows_add(&match.rows, roster->book_rows[row]);
        } else if (class_list_student(&roster->list, row, &student)) {
            problem_set(&match.why_not,
                        "%s, on line %u of the roster, has no row of their own in "
                        "the gradebook",
                        student_label(&student).text, roster->list.sheet.rows[row].line);
        }
    }
    return match;
}

Owners matcher_find_hand_in(const Matcher *matcher, const Student *from) {
    const ClassRoster *roster = matcher->roster;
    const bool only_roster = roster != NULL && has_match_column(&roster->list);
    const bool only_book = !only_roster && has_match_column(matcher->book);
    const Owners direct = only_roster ? (Owners){0} : match_in(matcher, matcher->book, from);
    const Owners listed =
        roster == NULL || only_book ? (Owners){0} : match_in(matcher, &roster->list, from);
    if (listed.rows.count == 0) {
        const Owners *best = is_known(&listed) ? &listed : &direct;
        return is_known(best) ? *best : refused("no row is theirs");
    }
    const Owners joined = in_gradebook(roster, &listed);
    if (joined.rows.count == 0 && direct.rows.count > 0 && matcher->book->system == from->system &&
        from->id[0] != '\0') {
        return direct;
    }
    for (size_t i = 0; i < direct.rows.count; i++) {
        if (!rows_have(&joined.rows, direct.rows.list[i])) {
            return refused("the gradebook and the roster disagree on whose it is");
        }
    }
    return joined;
}

static Rows find_in_both(const Matcher *matcher, uint32_t lookups, const char *who) {
    Rows rows = class_list_find(matcher->book, lookups, who);
    const Rows listed =
        matcher->roster != NULL ? class_list_find(&matcher->roster->list, lookups, who) : (Rows){0};
    for (size_t i = 0; i < listed.count; i++) {
        if (matcher->roster->book_rows[listed.list[i]] != 0) {
            rows_add(&rows, matcher->roster->book_rows[listed.list[i]]);
        }
    }
    return rows;
}

Owners matcher_find_named(const Matcher *matcher, const char *who) {
    Owners match = found(
        find_in_both(matcher, BY_SYSTEM_ID | BY_NAME | BY_LOGIN | BY_GIT_LOGIN | BY_MATCH, who));
    if (match.rows.count == 0) {
        match.rows = find_in_both(matcher, BY_LETTERS, who);
    }
    if (match.rows.count > 1) {
        problem_set(&match.why_not, "more than one student goes by '%.200s'", who);
    } else if (match.rows.count == 0) {
        match.rows = find_in_both(matcher, BY_GROUP, who);
    }
    if (match.rows.count == 0) {
        problem_set(&match.why_not, "nobody in the gradebook goes by '%.200s'", who);
    }
    return match;
}

typedef struct {
    size_t plain, with_prefix, matched;
} PrefixTally;

static PrefixTally try_prefix(const Matcher *matcher, const json_t *hand_ins) {
    PrefixTally tally = {0};
    for (size_t i = 0; i < json_array_size(hand_ins); i++) {
        Student from;
        if (student_from_json(&from, json_array_get(hand_ins, i)) && from.system == SYSTEM_NONE) {
            tally.plain++;
            tally.with_prefix += text_starts(from.name.text, matcher->clone_prefix.text);
            tally.matched += matcher_find_hand_in(matcher, &from).rows.count > 0;
        }
    }
    return tally;
}

/* An assignment's name and a login may both have hyphens, so each hyphen is tried. The hand-ins are
 * in the order of their names, so a start that most of them share is also the middle one's. */
Matcher matcher_for(const ClassList *book, const ClassRoster *roster, const json_t *hand_ins) {
    Matcher best = {book, roster, {""}};
    Student middle;
    if (!student_from_json(&middle, json_array_get(hand_ins, json_array_size(hand_ins) / 2))) {
        return best;
    }
    const size_t least = roster != NULL || has_match_column(book) ? 1 : 2;
    size_t most_matched = try_prefix(&best, hand_ins).matched;
    for (const char *end = strchr(middle.name.text, '-'); end != NULL; end = strchr(end + 1, '-')) {
        const Matcher trial = {book, roster,
                               name_of(middle.name.text, (size_t)(end + 1 - middle.name.text))};
        const PrefixTally tally = try_prefix(&trial, hand_ins);
        if (tally.matched > most_matched && tally.with_prefix >= least &&
            2 * tally.with_prefix > tally.plain) {
            most_matched = tally.matched;
            best = trial;
        }
    }
    return best;
}
