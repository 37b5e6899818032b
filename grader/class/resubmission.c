#include "grader/class/resubmission.h"

#include "base/integers.h"
#include "grader/class/download/extract.h"
#include "grader/output/json.h"

#include <string.h>

static bool is_other_upload(const json_t *earlier, const json_t *result) {
    const char *upload = text_at(earlier, "upload");
    return upload[0] != '\0' && strcmp(upload, text_at(result, "upload")) != 0;
}

const char *resubmission_is_outdated(const json_t *earlier, const json_t *result) {
    const json_t *replaced = json_object_get(earlier, "replaced_uploads");
    for (size_t i = 0; i < json_array_size(replaced); i++) {
        if (strcmp(json_line(replaced, i), text_at(result, "upload")) == 0) {
            return "a regrade replaced the hand-in that is in this download";
        }
    }
    const bool is_older =
        integer_at(result, "attachment") < integer_at(earlier, "attachment") ||
        strcmp(text_at(result, "attempted_at"), text_at(earlier, "attempted_at")) < 0;
    return is_older ? "the hand-in in this download is older" : NULL;
}

const char *resubmission_lacks_code(const json_t *earlier, const json_t *result) {
    const bool lacks_code =
        strcmp(text_at(result, "status"), handin_status_name(HANDIN_NO_CODE)) == 0 &&
        json_is_integer(json_object_get(earlier, "score"));
    return lacks_code ? "the hand-in in this download has no file for this lab" : NULL;
}

void resubmission_keep_earlier(const json_t *earlier, json_t *result, const char *why) {
    static const char *const keys[] = {"upload", "replaced_uploads", "attachment", "attempted_at",
                                       "flagged_late"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        json_object_del(result, keys[i]);
        json_object_set(result, keys[i], json_object_get(earlier, keys[i]));
    }
    json_object_set_new(result, "kept_because", why != NULL ? json_string(why) : NULL);
}

void resubmission_note_replaced(const json_t *earlier, json_t *result, bool is_regrade) {
    const json_t *replaced = json_object_get(earlier, "replaced_uploads");
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(replaced); i++) {
        if (strcmp(json_line(replaced, i), text_at(result, "upload")) != 0) {
            json_array_append(list, json_array_get(replaced, i));
        }
    }
    if (is_regrade && is_other_upload(earlier, result)) {
        json_array_append(list, json_object_get(earlier, "upload"));
    }
    json_object_set_new(result, "replaced_uploads", list);
}

bool resubmission_has_new_files(const json_t *earlier, const json_t *result) {
    return is_other_upload(earlier, result) &&
           strcmp(text_at(earlier, "files"), text_at(result, "files")) != 0;
}
