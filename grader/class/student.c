#include "grader/class/student.h"

#include "grader/os/files.h"
#include "grader/output/json.h"

#include <inttypes.h>
#include <string.h>

static const char *const system_names[SYSTEM_COUNT] = {"none", "canvas", "moodle", "blackboard"};

const char *student_key(const Student *student) {
    return student->id[0] != '\0' ? student->id : student->name.text;
}

Name student_label(const Student *student) {
    const char *label = student->id[0] != '\0'
                            ? text_format("%s (%s)", student->name.text, student->id)
                            : text_keep(student->name.text);
    return name_of(label, strlen(label));
}

/* Nothing in it means anything to a shell, a URL or Windows. */
static void name_folder(Student *student) {
    enum { MOST_BYTES = 80 };
    char name[MOST_BYTES + 1] = {0};
    size_t length = strnlen(student->name.text, MOST_BYTES);
    while ((student->name.text[length] & 0xc0) == 0x80) {
        length--;
    }
    for (size_t i = 0; i < length; i++) {
        const char byte = student->name.text[i];
        const bool is_plain = (byte & 0x80) != 0 || (byte >= '0' && byte <= '9') ||
                              ((byte | ' ') >= 'a' && (byte | ' ') <= 'z') ||
                              (i > 0 && strchr(".-@", byte) != NULL);
        name[i] = (char)(is_plain ? byte : '_');
    }
    snprintf(student->folder, sizeof student->folder, "%s%s%s", length > 0 ? name : "_",
             student->id[0] != '\0' ? "-" : "", student->id);
}

void students_name_folders(Student *students, size_t count) {
    json_t *users = json_object();
    for (Student *student = students; student < students + count; student++) {
        name_folder(student);
        const Name folded = name_fold(student->folder);
        json_object_set_new(users, folded.text,
                            json_boolean(json_object_get(users, folded.text) != NULL));
    }
    for (Student *student = students; student < students + count; student++) {
        if (json_is_true(json_object_get(users, name_fold(student->folder).text))) {
            const size_t length = strlen(student->folder);
            const Hash hash =
                hash_text(hash_number(HASH_START, student->system), student->name.text);
            snprintf(student->folder + length, sizeof student->folder - length, "-%08" PRIx32,
                     (uint32_t)hash);
        }
    }
    json_decref(users);
}

bool students_are_same(const Student *a, const Student *b) {
    return a->system == b->system && strcmp(student_key(a), student_key(b)) == 0;
}

json_t *student_to_json(const Student *student) {
    return json_pack("{ss ss ss sb ss ss* so*}", "student", student->name.text, "lms_id",
                     student->id, "system", system_names[student->system], "flagged_late",
                     student->is_flagged_late, "folder", student->folder, "attempted_at",
                     student->handed_in[0] != '\0' ? student->handed_in : NULL, "attachment",
                     student->attachment > 0 ? json_integer(student->attachment) : NULL);
}

bool student_from_json(Student *student, const json_t *object) {
    const char *name = NULL;
    const char *id = NULL;
    const char *system = NULL;
    const char *folder = NULL;
    int is_late = 0;
    if (json_unpack((json_t *)object, "{ss ss ss sb ss}", "student", &name, "lms_id", &id, "system",
                    &system, "flagged_late", &is_late, "folder", &folder) != 0) {
        return false;
    }
    *student = (Student){.name = name_of(name, strlen(name)), .is_flagged_late = is_late != 0};
    student->attachment = integer_at(object, "attachment");
    snprintf(student->handed_in, sizeof student->handed_in, "%s", text_at(object, "attempted_at"));
    snprintf(student->id, sizeof student->id, "%s", id);
    snprintf(student->folder, sizeof student->folder, "%s", folder);
    for (CourseSystem known = 0; known < SYSTEM_COUNT; known++) {
        student->system = strcmp(system, system_names[known]) == 0 ? known : student->system;
    }
    return folder[0] != '\0' && folder[0] != '.' && strchr(folder, '/') == NULL;
}
