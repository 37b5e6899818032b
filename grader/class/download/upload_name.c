#include "grader/class/download/upload_name.h"

#include "base/integers.h"
#include "grader/class/download/unpack.h"
#include "grader/course/labs.h"
#include "grader/os/text.h"
#include "text/text_file.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char digits[] = "0123456789";

static bool set_id(Student *student, const char *id, size_t length) {
    snprintf(student->id, sizeof student->id, "%.*s", (int)length, id);
    return length > 0 && length < sizeof student->id;
}

/* Full Name_123_assignsubmission_file, which is a folder or starts a file's name. */
static bool is_from_moodle(Upload *upload) {
    static const char sign[] = "_assignsubmission_";
    const char *end = strstr(upload->name, sign);
    const char *id = end;
    while (id != NULL && id > upload->name && strchr(digits, id[-1]) != NULL) {
        id--;
    }
    if (id == NULL || id == upload->name || id[-1] != '_' ||
        !set_id(&upload->from, id, (size_t)(end - id))) {
        return false;
    }
    const char *own = end + strlen(sign) + strcspn(end + strlen(sign), "_");
    upload->own_name_at = (size_t)(own + (*own == '_') - upload->name);
    upload->from.system = SYSTEM_MOODLE;
    upload->from.name = name_of(upload->name, (size_t)(id - 1 - upload->name));
    return true;
}

/* The length of the id at `text`, if an underscore follows it; or 0. No id starts with a zero. */
static size_t id_length(const char *text) {
    enum { MOST_DIGITS = 18 };
    const size_t length = strspn(text, digits);
    return text[0] != '0' && length <= MOST_DIGITS && text[length] == '_' ? length : 0;
}

/* name[_LATE]_123_456_original, or name[_LATE]_123_text.html for what was typed in. The name is
 * taken to end at `end`, which is an underscore. */
static bool read_as_canvas(Upload *upload, size_t end) {
    static const char late[] = "_LATE";
    const char *id = upload->name + end + 1;
    const char *rest = id + id_length(id) + 1;
    if (id_length(id) == 0 || (id_length(rest) == 0 && strcmp(rest, "text.html") != 0 &&
                               strcmp(rest, "link.html") != 0)) {
        return false;
    }
    const bool is_late = end > strlen(late) && text_ends(name_of(upload->name, end).text, late);
    upload->attachment = strtoll(rest, NULL, 10);
    upload->own_name_at =
        (size_t)(rest - upload->name) + (upload->attachment > 0 ? id_length(rest) + 1 : 0);
    upload->from = (Student){.system = SYSTEM_CANVAS,
                             .name = name_of(upload->name, end - (is_late ? strlen(late) : 0)),
                             .is_flagged_late = is_late,
                             .attachment = upload->attachment};
    return set_id(&upload->from, id, id_length(id));
}

/* team_1_103_9003_ping.c may be from user 103 of "team_1", or from user 1 of "team". Uploads to one
 * assignment have similar attachment ids, so the best reading has one near `typical`. If that is
 * not known it has the greatest, since Canvas has more files than users. Lower is better. */
static double canvas_misfit(const Upload *reading, int64_t typical) {
    static const double near_ratio = 2;
    if (reading->from.is_flagged_late) {
        return 0;
    }
    if (reading->attachment == 0) {
        return near_ratio;
    }
    return typical > 0 ? (double)int_max(reading->attachment, typical) /
                             (double)int_min(reading->attachment, typical)
                       : near_ratio + 1 / (double)reading->attachment;
}

/* Takes the best reading, and returns how many there are. */
static size_t read_canvas_name(Upload *upload, int64_t typical) {
    size_t count = 0;
    for (size_t end = 0; upload->name[end] != '\0'; end++) {
        Upload reading = *upload;
        if (upload->name[end] == '_' && read_as_canvas(&reading, end) &&
            (count++ == 0 || canvas_misfit(&reading, typical) < canvas_misfit(upload, typical))) {
            *upload = reading;
        }
    }
    return count;
}

/* Assignment_username_attempt_2027-02-12-16-10-05_original, or the same with ".txt" for its
 * receipt. The student's name is all that comes before "_attempt", until it is resolved. */
static bool is_from_blackboard(Upload *upload) {
    static const char sign[] = "_attempt_";
    const char *end = strstr(upload->name, sign);
    struct tm date = {0};
    const char *rest =
        end != NULL ? strptime(end + strlen(sign), "%Y-%m-%d-%H-%M-%S", &date) : NULL;
    if (rest == NULL || (*rest != '_' && *rest != '\0' && strcmp(rest, ".txt") != 0)) {
        return false;
    }
    char number[32];
    strftime(number, sizeof number, "%Y%m%d%H%M%S", &date);
    upload->attachment = strtoll(number, NULL, 10);
    upload->own_name_at = (size_t)((*rest == '_' ? rest : end) + 1 - upload->name);
    upload->from = (Student){.system = SYSTEM_BLACKBOARD,
                             .name = name_of(upload->name, (size_t)(end - upload->name))};
    strftime(upload->from.handed_in, sizeof upload->from.handed_in, "%Y-%m-%dT%H:%M:%S", &date);
    return true;
}

/* A browser's " (1)" is another attempt. A "-1" is not taken for one: it may be another student. */
static size_t without_copy_number(const char *name, size_t length) {
    size_t at = length > 0 && name[length - 1] == ')' ? length - 1 : 0;
    while (at > 0 && strchr(digits, name[at - 1]) != NULL) {
        at--;
    }
    return at > 1 && at < length - 1 && name[at - 1] == '(' ? at - 1 : length;
}

/* jane, jane.zip, jane.c or jane_ping.c */
static bool is_named_plainly(Upload *upload, bool is_a_folder) {
    const char *name = upload->name;
    size_t ending = is_a_folder ? 0 : archive_suffix_length(name);
    for (ModuleId id = 0; !is_a_folder && text_ends(name, ".c") && id < MODULE_COUNT; id++) {
        const char *file = text_format("%s.c", module_get(id)->name);
        const size_t before = text_ends(name, file) ? strlen(name) - strlen(file) : SIZE_MAX;
        if (before == 0 || (before != SIZE_MAX && strchr("_- .", name[before - 1]) != NULL)) {
            ending = strlen(file) + (before > 0);
            upload->own_name_at = before;
        }
        ending = ending > 0 ? ending : strlen(".c");
    }
    upload->from =
        (Student){.name = name_of(name, without_copy_number(name, strlen(name) - ending))};
    return (is_a_folder || ending > 0) && upload->from.name.text[0] != '\0';
}

bool upload_name_read(Upload *upload, bool is_a_folder) {
    return is_from_moodle(upload) || is_from_blackboard(upload) ||
           (!is_a_folder && read_canvas_name(upload, 0) > 0) ||
           is_named_plainly(upload, is_a_folder);
}

static void resolve_canvas(Upload *uploads, size_t count) {
    int64_t typical = 0;
    for (size_t i = 0; i < count; i++) {
        if (uploads[i].from.system == SYSTEM_CANVAS && read_canvas_name(&uploads[i], 0) == 1) {
            typical = int_max(typical, uploads[i].attachment);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (uploads[i].from.system == SYSTEM_CANVAS) {
            read_canvas_name(&uploads[i], typical);
        }
    }
}

/* A receipt has the line "Name: Jane Doe (username)". Returns where that username starts in the
 * upload's name, or 0. */
static size_t username_by_receipt(const Upload *upload, const char *folder) {
    const char *path = path_join(folder, upload->name);
    TextFile file;
    Problem ignored;
    if (!text_starts(upload->name + upload->own_name_at, "attempt_") ||
        !text_file_open(&file, path, 1, &ignored)) {
        return 0;
    }
    const char *line = text_file_next(&file);
    const char *open = line != NULL && text_ends(line, ")") ? strrchr(line, '(') : NULL;
    const char *ending =
        open != NULL ? text_format("_%.*s", (int)strlen(open) - 2, open + 1) : NULL;
    text_file_close(&file);
    const char *stem = upload->from.name.text;
    return open != NULL && text_ends(stem, ending) ? strlen(stem) - strlen(ending) + 1 : 0;
}

/* An assignment's name and a username may both have underscores. Without a receipt, the assignment
 * is taken to be the start that all the names share. */
static size_t blackboard_username_at(const Upload *uploads, size_t count, const char *folder) {
    const char *first = NULL;
    size_t shared = SIZE_MAX;
    for (const Upload *upload = uploads; upload < uploads + count; upload++) {
        const char *stem = upload->from.name.text;
        if (upload->from.system != SYSTEM_BLACKBOARD) {
            continue;
        }
        const size_t start = username_by_receipt(upload, folder);
        if (start > 0) {
            return start;
        }
        first = first != NULL ? first : stem;
        size_t length = 0;
        while (stem[length] != '\0' && stem[length] == first[length]) {
            length++;
        }
        shared = strcmp(stem, first) != 0 && length < shared ? length : shared;
    }
    if (first == NULL || shared == SIZE_MAX) {
        return first != NULL && strchr(first, '_') != NULL ? strcspn(first, "_") + 1 : 0;
    }
    while (shared > 0 && first[shared - 1] != '_') {
        shared--;
    }
    return shared;
}

static void resolve_blackboard(Upload *uploads, size_t count, const char *folder) {
    const size_t start = blackboard_username_at(uploads, count, folder);
    for (Upload *upload = uploads; start > 0 && upload < uploads + count; upload++) {
        const Name stem = upload->from.name;
        if (upload->from.system == SYSTEM_BLACKBOARD && strlen(stem.text) > start &&
            stem.text[start - 1] == '_') {
            upload->from.name = name_of(stem.text + start, strlen(stem.text) - start);
        }
    }
}

void upload_names_resolve(Upload *uploads, size_t count, const char *folder) {
    resolve_canvas(uploads, count);
    resolve_blackboard(uploads, count, folder);
}
