#include "grader/grading/scoring.h"

#include <string.h>

const Check *scoring_failed_need(const LabResult *lab, const Check *check) {
    const Check *failed = NULL;
    for (size_t i = lab->count; i-- > 0;) {
        const CheckResult *earlier = &lab->checks[i];
        if (check->needs != NULL && strcmp(check->needs, earlier->check->id) == 0) {
            failed = earlier->status == CHECK_FAILED ? earlier->check : failed;
            check = earlier->check;
        }
    }
    return failed;
}

static bool needs_other_work(const Check *check) {
    return check->passes_when_idle || check->sanitized || check->runs_unit_tests;
}

static bool has_working_part(const LabResult *lab, ModuleId module) {
    for (const CheckResult *result = lab->checks; result < lab->checks + lab->count; result++) {
        if (result->check->module == module && result->status == CHECK_PASSED &&
            !needs_other_work(result->check)) {
            return true;
        }
    }
    return false;
}

static void give_points(const LabResult *lab, CheckResult *result) {
    const Check *need = scoring_failed_need(lab, result->check);
    const bool would_earn = result->status == CHECK_PASSED || result->points > 0;
    if (result->status == CHECK_FAILED && lab->experiment == NULL) {
        const CheckResult *first = result_first_failure(lab);
        result->follows = result->check->runs_unit_tests && first != result ? first->check : need;
    } else if (would_earn && need != NULL && needs_other_work(result->check) &&
               lab->experiment == NULL && !has_working_part(lab, result->check->module)) {
        result->status = CHECK_SKIPPED;
        result->saw = text_format("needs %s", need->id);
        result->points = 0;
    } else if (result->status == CHECK_PASSED) {
        result->points = result->max_points;
    }
}

void scoring_add_up(LabResult *lab) {
    bool fails_unit_tests = false;
    for (CheckResult *result = lab->checks; result < lab->checks + lab->count; result++) {
        give_points(lab, result);
        lab->score += result->points;
        lab->max_score += result->max_points;
        fails_unit_tests |= result->check->runs_unit_tests && result->status == CHECK_FAILED;
    }
    const uint32_t most = lab->max_score * (100 - UNIT_TEST_PERCENT) / 100;
    if (fails_unit_tests && lab->score > most) {
        lab->unit_test_deduction = lab->score - most;
        lab->score = most;
    }
}
