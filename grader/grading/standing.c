#include "grader/grading/standing.h"

#include "grader/compile/cache.h"
#include "grader/grading/marks.h"

#include <jansson.h>
#include <stdlib.h>

Hash standing_key(const GradePlan *plan, uint8_t lab) {
    Hash key = hash_number(cache_course_key(plan->home), plan->seed);
    key = hash_text(key, points_list(&plan->points, lab).text);
    for (ModuleId module = 0; module < MODULE_COUNT; module++) {
        Problem ignored; /* a file that cannot be read gives a key too */
        if ((lab_get(lab)->uses & MODULE(module)) != 0) {
            cache_add_source(&key, plan->sources.files[module].text, &ignored);
        }
    }
    return key >> 1; /* so that JSON's integers hold it */
}

static Path standing_path(const GradePlan *plan, uint8_t lab) {
    const Hash folder = hash_text(HASH_START, plan->sources.folder.text);
    return home_build_path(plan->home,
                           path_format("scores/%u-%08" PRIx32 ".json", lab, (uint32_t)folder).text);
}

static Standing standing_of(const LabResult *result) {
    const CheckResult *failure = result_first_failure(result);
    if (failure == NULL) {
        return (Standing){result->score, .builds = true, .is_current = true};
    }
    return (Standing){result->score, failure->check, failure->part, result_was_played(failure),
                      true};
}

void standing_keep(const GradePlan *plan, Hash key, const LabResult *result) {
    if (plan->only != NULL || plan->rival != NULL || plan->network != NULL || plan->seeds != 1) {
        return;
    }
    const Standing standing = standing_of(result);
    json_t *object =
        json_pack("{sI si ss si sb}", "key", (json_int_t)key, "score", (int)standing.score,
                  "failure", standing.failure != NULL ? standing.failure->id : "", "part",
                  standing.part, "builds", standing.builds);
    char text[256];
    const size_t size = json_dumpb(object, text, sizeof text, 0);
    Problem ignored;
    file_write(standing_path(plan, result->lab).text, text, size, &ignored);
    json_decref(object);
}

Standing standing_recall(const GradePlan *plan, uint8_t lab) {
    json_t *object = json_load_file(standing_path(plan, lab).text, 0, NULL);
    json_int_t key = 0;
    int score = 0;
    int part = 0;
    int builds = 0;
    const char *failure = NULL;
    Standing standing = {0};
    if (json_unpack(object, "{sI si ss si sb}", "key", &key, "score", &score, "failure", &failure,
                    "part", &part, "builds", &builds) == 0) {
        standing = (Standing){(uint32_t)score, check_find(lab, failure), (uint8_t)part, builds != 0,
                              (Hash)key == standing_key(plan, lab)};
    }
    json_decref(object);
    return standing;
}

bool standing_find(const GradePlan *plan, uint8_t lab, Standing *standing, Problem *problem) {
    *standing = standing_recall(plan, lab);
    if (standing->is_current) {
        return true;
    }
    LabResult *result = malloc(sizeof *result);
    if (result == NULL) {
        return problem_set(problem, "out of memory");
    }
    GradePlan quick = *plan;
    quick.marks_only = true;
    const Hash key = standing_key(plan, lab);
    ModuleSet refused = 0;
    const bool worked = marks_give(&quick, lab, result, &refused, problem);
    if (worked) {
        standing_keep(plan, key, result);
        *standing = standing_of(result);
    }
    free(result);
    return worked;
}
