#include "grader/class/stored_policy.h"

#include "grader/class/marks_folder.h"
#include "grader/class/policy/dates.h"
#include "grader/class/policy/policy_text.h"
#include "grader/class/policy/secret.h"
#include "grader/output/json.h"

#include <stdlib.h>
#include <string.h>

bool stored_policy_write(const Policy *policy, const char *folder, Problem *problem) {
    AtomicFile atomic;
    if (!atomic_file_open(&atomic, path_join(folder, POLICY_FILE), problem)) {
        return false;
    }
    fputs("; The settings that these marks were made with. Each batch writes this file again, so\n"
          "; make any change in the course file.\n",
          atomic.file);
    policy_write_all(policy, atomic.file);
    return atomic_file_commit(&atomic, problem);
}

json_t *stored_policy_describe(const Policy *policy) {
    return json_pack("{sb sI ss}", "from_course_file", policy->path != NULL, "saved_at",
                     (json_int_t)policy->saved_at, "secret_id", secret_id(policy).text);
}

bool stored_policy_has_secret(const json_t *summary, const Policy *policy) {
    const char *id = text_at(json_object_get(summary, "policy"), "secret_id");
    return id[0] == '\0' || strcmp(id, secret_id(policy).text) == 0;
}

static Policy *copy_of(const Policy *policy, Problem *problem) {
    if (!dates_use_zone(policy->zone.text, problem)) {
        return NULL;
    }
    Policy *copy = malloc(sizeof *copy);
    if (copy == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    *copy = *policy;
    return copy;
}

Policy *stored_policy_choose(const Policy *here, bool was_named, const json_t *summary,
                             const char *folder, Problem *problem) {
    const json_t *stored_as = json_object_get(summary, "policy");
    const bool has_file = here->path != NULL;
    if (was_named || !json_is_true(json_object_get(stored_as, "from_course_file")) ||
        (has_file && stored_policy_has_secret(summary, here))) {
        return copy_of(here, problem);
    }
    const char *path = path_join(folder, POLICY_FILE);
    const uint8_t lab = (uint8_t)integer_at(summary, "lab");
    Policy *stored = policy_read(path, problem);
    if (stored == NULL) {
        return NULL;
    }
    if (has_file && policy_marking_hash(stored, lab) != policy_marking_hash(here, lab)) {
        problem_set(problem,
                    "%.300s is not the course file that these marks were made with, and its "
                    "settings differ; give --course either that file or %.400s",
                    here->path, path);
        free(stored);
        return NULL;
    }
    stored->secret = here->secret;
    stored->saved_at = (time_t)integer_at(stored_as, "saved_at");
    return stored;
}

const char *stored_policy_newest(const char *const *folders, size_t count) {
    const char *newest = NULL;
    json_int_t newest_time = -1;
    Name secret = {""};
    bool is_one_course = true;
    for (size_t i = 0; i < count; i++) {
        json_t *summary = marks_read(folders[i], &(Problem){""});
        const json_t *stored = json_object_get(summary, "policy");
        const char *id = text_at(stored, "secret_id");
        if (json_is_true(json_object_get(stored, "from_course_file"))) {
            is_one_course = is_one_course && (newest_time < 0 || strcmp(id, secret.text) == 0);
            secret = name_of(id, strlen(id));
            if (integer_at(stored, "saved_at") >= newest_time) {
                newest_time = integer_at(stored, "saved_at");
                newest = path_join(folders[i], POLICY_FILE);
            }
        }
        json_decref(summary);
    }
    return is_one_course ? newest : NULL;
}
