#include "grader/output/grade_json.h"

#include "grader/course/answers.h"

#include <stdlib.h>

static json_t *json_of_path(const char *path) {
    return path[0] != '\0' ? json_of_text(path) : json_null();
}

static json_t *json_of_check(const CheckResult *result) {
    static const char *const statuses[] = {
        [CHECK_PASSED] = "pass", [CHECK_FAILED] = "fail", [CHECK_SKIPPED] = "skip"};
    const Check *check = result->check;
    return json_pack(
        "{ss ss ss si si ss? si so so so so so}", "id", check->id, "name", check->name, "status",
        statuses[result->status], "points", result->points, "max_points", result->max_points,
        "follows", result->follows != NULL ? result->follows->id : NULL, "part", result->part,
        "message", json_of_text(result_message(result)), "cause",
        json_of_text(result_cause(result)), "rerun", json_of_text(result->rerun), "recording",
        json_of_path(result->recording), "log", json_of_path(result->log));
}

json_t *json_of_tests(const TestResults *tests) {
    json_t *failures = json_array();
    for (uint32_t i = 0; i < tests->failed && i < MAX_TESTS_SHOWN; i++) {
        json_array_append_new(failures, json_pack("{ss ss}", "name", tests->failures[i].name.text,
                                                  "message", tests->failures[i].why.text));
    }
    return json_pack("{si si si so}", "passed", (int)tests->passed, "failed", (int)tests->failed,
                     "not_run", (int)tests->not_run, "first_failures", failures);
}

json_t *json_of_answers(const char *folder, uint8_t lab) {
    char *text = answers_read(answers_path(folder, lab));
    json_t *answers = text != NULL ? json_string(text) : json_null();
    free(text);
    return answers;
}

json_t *json_of_modules(ModuleSet modules) {
    json_t *names = json_array();
    for (ModuleId module = 0; module < MODULE_COUNT; module++) {
        if ((modules & MODULE(module)) != 0) {
            json_array_append_new(names, json_string(module_get(module)->name));
        }
    }
    return names;
}

static json_t *json_of_layers(SandboxLayers layers) {
    json_t *names = json_array();
    for (SandboxLayer layer = 0; layer < SANDBOX_LAYER_COUNT; layer++) {
        if ((layers & SANDBOX_LAYER(layer)) != 0) {
            json_array_append_new(names, json_string(sandbox_layer_name(layer)));
        }
    }
    return names;
}

/* "borrowed" names each lab that anything was borrowed from, and "borrowed_modules" says what. */
static json_t *json_of_lab(const LabResult *result) {
    json_t *labs = json_array();
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if ((result->borrowed & lab_modules(lab)) != 0) {
            json_array_append_new(labs, json_integer(lab));
        }
    }
    json_t *checks = json_array();
    for (size_t i = 0; i < result->count; i++) {
        json_array_append_new(checks, json_of_check(&result->checks[i]));
    }
    return json_pack("{si ss so si si si sb s{so so} so so so so so}", "lab", result->lab, "name",
                     lab_get(result->lab)->name, "from", json_of_text(result->whose), "score",
                     (int)result->score, "max_score", (int)result->max_score, "unit_test_deduction",
                     (int)result->unit_test_deduction, "provisional", result->provisional,
                     "confinement", "running", json_of_layers(result->layers), "compiling",
                     json_of_layers(result->compiler_layers), "borrowed", labs, "borrowed_modules",
                     json_of_modules(result->borrowed), "warnings", json_of_text(result->warnings),
                     "unit_tests", json_of_tests(&result->tests), "checks", checks);
}

json_t *json_of_grades(const LabResult *labs, size_t count, uint64_t seed) {
    json_t *list = json_array();
    json_int_t score = 0;
    json_int_t max_score = 0;
    bool provisional = false;
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, json_of_lab(&labs[i]));
        score += labs[i].score;
        max_score += labs[i].max_score;
        provisional = provisional || labs[i].provisional;
    }
    return json_pack(
        "{si sI sI sI sb so so}", "format", JSON_FORMAT, "seed", (json_int_t)seed, "score", score,
        "max_score", max_score, "provisional", provisional, "experiment",
        count > 0 && labs[0].experiment != NULL ? json_of_text(labs[0].experiment) : json_null(),
        "labs", list);
}
