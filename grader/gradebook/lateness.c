#include "grader/gradebook/lateness.h"

#include "base/integers.h"
#include "grader/class/policy/dates.h"
#include "grader/output/json.h"

#include <stdlib.h>
#include <string.h>

enum { HALF_A_YEAR_SECONDS = 183 * 24 * 60 * 60 };

static void add_extension(Deadlines *deadlines, const Extension *extension, const Matcher *matcher,
                          json_t *warnings) {
    Owners match = matcher_find_named(matcher, extension->who.text);
    if (match.rows.count == 0 &&
        (deadlines->stray == NULL || extension->due > deadlines->stray->due)) {
        deadlines->stray = extension;
    }
    if (extension->due < deadlines->lab->due) {
        problem_set(&match.why_not, "it ends at %s, before the lab's deadline",
                    date_text(extension->due).text);
    }
    if (match.why_not.text[0] != '\0') {
        notes_add(warnings, "The extension for '%s' cannot be used: %.600s.", extension->who.text,
                  match.why_not.text);
    }
    for (size_t i = 0; i < match.rows.count; i++) {
        RowExtensions *row = &deadlines->rows[match.rows.list[i]];
        const bool is_second = row->granted != NULL && row->granted->due != extension->due;
        if (match.why_not.text[0] != '\0' || is_second) {
            row->unclear = extension;
        } else {
            row->granted = extension;
        }
    }
}

/* The gradebook may be that of one section. Someone who is not in it, but is in the roster or has a
 * hand-in, is no typing mistake. */
static bool is_in_another_section(const char *who, const Matcher *matcher, const json_t *hand_ins) {
    if (matcher_find_named(matcher, who).rows.count > 0) {
        return false;
    }
    const uint32_t lookups = BY_SYSTEM_ID | BY_NAME | BY_LOGIN | BY_GROUP;
    bool is =
        matcher->roster != NULL && class_list_find(&matcher->roster->list, lookups, who).count > 0;
    for (size_t i = 0; !is && i < json_array_size(hand_ins); i++) {
        Student from;
        is = student_from_json(&from, json_array_get(hand_ins, i)) &&
             (strcmp(from.id, who) == 0 || name_key(from.name.text) == name_key(who)) &&
             matcher_find_hand_in(matcher, &from).rows.count == 0;
    }
    return is;
}

bool deadlines_find(Deadlines *deadlines, const Policy *policy, uint8_t lab, const Matcher *matcher,
                    const json_t *hand_ins, json_t *warnings, Problem *problem) {
    *deadlines = (Deadlines){&policy->labs[lab],
                             calloc(matcher->book->sheet.row_count, sizeof(RowExtensions)), NULL};
    if (deadlines->rows == NULL) {
        return problem_set(problem, "out of memory");
    }
    for (size_t i = 0; i < policy->extension_count; i++) {
        if (policy->extensions[i].lab == lab &&
            !is_in_another_section(policy->extensions[i].who.text, matcher, hand_ins)) {
            add_extension(deadlines, &policy->extensions[i], matcher, warnings);
        }
    }
    return true;
}

void deadlines_free(Deadlines *deadlines) {
    free(deadlines->rows);
    *deadlines = (Deadlines){0};
}

/* An extension from the course file and one from Moodle were both granted, so the later holds. */
static time_t due_for(const Deadlines *deadlines, size_t row, const Submission *submission) {
    const RowExtensions *own = &deadlines->rows[row];
    const time_t due =
        own->granted != NULL && own->unclear == NULL ? own->granted->due : deadlines->lab->due;
    return due != 0 ? (time_t)int_max(due, submission->extension) : 0;
}

static bool has_sure_deadline(const Lateness *lateness, const Deadlines *deadlines, size_t row,
                              const Submission *submission, Problem *why) {
    const Extension *unclear = deadlines->rows[row].unclear;
    const Extension *stray = deadlines->stray;
    if (submission->has_unreadable_extension) {
        return problem_set(why, "it is late, and the date of their extension in Moodle cannot be "
                                "read; download the worksheet in English");
    }
    if (unclear != NULL) {
        return problem_set(why,
                           "it is late, and it is not clear whether the extension for '%s' "
                           "applies; correct the course file",
                           unclear->who.text);
    }
    return stray == NULL ||
           problem_set(why,
                       "it is late (due %s), and the extension for '%s' names nobody, so it "
                       "may be theirs; correct its spelling, or use a sheet that has that student",
                       date_text(lateness->due).text, stray->who.text);
}

bool lateness_find(Lateness *lateness, const Deadlines *deadlines, size_t row, const Student *from,
                   const Submission *submission, time_t typed_time, Problem *why) {
    *lateness = (Lateness){.due = due_for(deadlines, row, submission),
                           .handed_in = typed_time != 0 ? typed_time : submission->submitted_at,
                           .is_flagged = from->is_flagged_late || submission->is_late};
    bool is_unreadable = submission->has_unreadable_time;
    if (lateness->handed_in == 0 && from->handed_in[0] != '\0') {
        time_t attempted = 0;
        is_unreadable = !date_read(from->handed_in, &attempted, &(Problem){""});
        lateness->handed_in = is_unreadable ? 0 : attempted;
    }
    if (lateness->due != 0 && lateness->handed_in != 0) {
        lateness->days = policy_days_late(deadlines->lab, lateness->due, lateness->handed_in);
    }
    if (deadlines->lab->late_penalty == 0) {
        return true;
    }
    if (lateness->due == 0) {
        return !lateness->is_flagged ||
               problem_set(why, "it is late, and the course file has a late_penalty but no due "
                                "date for this lab");
    }
    if (typed_time != 0 && int_abs(typed_time - lateness->due) > HALF_A_YEAR_SECONDS) {
        return problem_set(why, "its handed_in, %s, is far from the deadline; is the year right?",
                           date_text(typed_time).text);
    }
    if (lateness->handed_in != 0) {
        return lateness->days == 0 || has_sure_deadline(lateness, deadlines, row, submission, why);
    }
    if (lateness->is_flagged) {
        return problem_set(why, "it is late, and nothing says how late; fill in handed_in in "
                                "by-hand.csv");
    }
    return !is_unreadable ||
           problem_set(why, "the time of its submission cannot be read; download any worksheet in "
                            "English, or fill in handed_in in by-hand.csv");
}
