#include "grader/grading/marks.h"

#include "grader/compile/sandbox_rules.h"
#include "grader/compile/sanitizers.h"
#include "grader/compile/toolchain.h"
#include "grader/grading/artifacts.h"
#include "grader/grading/check_run.h"
#include "grader/grading/unit_tests.h"

#include <string.h>

/* The code that plays a check's matches. */
typedef struct {
    BuildEnd end;
    Library own, opponent;
    const Library *last; /* the one that `end` is about */
} Build;

static void build(Build *build, const GradePlan *plan, uint8_t lab, bool sanitized) {
    build->last = &build->own;
    build->end = library_build(&build->own, plan->home, &plan->sources, lab, sanitized);
    if (build->end == BUILD_DONE && plan->opponent != NULL) {
        build->last = &build->opponent;
        build->end = library_build(&build->opponent, plan->home, plan->opponent, lab, sanitized);
    }
}

static bool run_on_each_seed(const GradePlan *plan, const Build *code, CheckResult *result,
                             Problem *problem) {
    if (code->end == BUILD_BROKE) {
        return problem_set(problem, "%.900s", code->last->messages.text);
    }
    if (code->end == BUILD_REFUSED) {
        result->status = CHECK_FAILED;
        result->saw = code->last->messages;
        result->is_listing = text_ends(result->saw.text, "\n");
        text_make_safe(result->saw.text);
        return true;
    }
    for (uint32_t nth = 0; nth < plan->seeds && result->status != CHECK_FAILED; nth++) {
        if (plan->progress != NULL) {
            plan->progress(result->check, nth, plan->seeds);
        }
        const CheckRun check_run = {plan,
                                    result->check,
                                    &code->own,
                                    plan->opponent != NULL ? &code->opponent : NULL,
                                    plan->seed + nth,
                                    !plan->marks_only};
        if (!check_run_play(&check_run, result, problem)) {
            return false;
        }
    }
    return true;
}

static bool is_borrowed(const LabResult *lab, const Check *check) {
    return (lab->borrowed & MODULE(check->module)) != 0;
}

/* The failed check that this one needs, directly or through others, or NULL. */
static const Check *failed_need(const LabResult *lab, const Check *check) {
    for (size_t i = lab->count; i-- > 0;) {
        const CheckResult *earlier = &lab->checks[i];
        if (check->needs != NULL && strcmp(check->needs, earlier->check->id) == 0) {
            if (earlier->status == CHECK_FAILED) {
                return earlier->check;
            }
            check = earlier->check;
        }
    }
    return NULL;
}

static bool decide(const GradePlan *plan, const Build *plain, LabResult *lab, CheckResult *result,
                   Problem *problem) {
    const Check *check = result->check;
    const CheckResult *first_failure = result_first_failure(lab);
    const Check *need = plan->network == NULL ? failed_need(lab, check) : NULL;
    if (plain->end == BUILD_REFUSED && first_failure != NULL) {
        need = first_failure->check;
    }
    if (plan->only == NULL && points_is_dropped(&plan->points, lab->lab, check)) {
        text_add(&result->saw, "dropped from this course");
    } else if (is_borrowed(lab, check)) {
        text_add(&result->saw, "%s.c is borrowed", module_get(check->module)->name);
    } else if (need != NULL) {
        text_add(&result->saw, "needs %s", need->id);
    } else if (!check->sanitized || plan->stop != NULL || plain->end != BUILD_DONE) {
        return run_on_each_seed(plan, plain, result, problem);
    } else if (sanitizers_check(plan->home, &(Problem){""})) {
        Build sanitized;
        build(&sanitized, plan, lab->lab, true);
        return run_on_each_seed(plan, &sanitized, result, problem);
    } else {
        text_add(&result->saw, "no sanitizers here");
        result->points = result->max_points;
        lab->provisional = true;
    }
    return true;
}

static bool add_check(const GradePlan *plan, const Build *plain, const Check *check, LabResult *lab,
                      Problem *problem) {
    CheckResult *result = &lab->checks[lab->count];
    const uint8_t points = points_of_check(&plan->points, lab->lab, check);
    *result = (CheckResult){.check = check,
                            .status = CHECK_SKIPPED,
                            .max_points = plan->network == NULL ? points : 0,
                            .seed = plan->seed,
                            .copies = plan->copies};
    if (!plan->marks_only) {
        artifacts_discard(plan->home, check);
    }
    if (!decide(plan, plain, lab, result, problem)) {
        return false;
    }
    if (result->status == CHECK_PASSED) {
        result->points = result->max_points;
    }
    lab->count++;
    lab->score += result->points;
    lab->max_score += result->max_points;
    return true;
}

bool marks_give(const GradePlan *plan, uint8_t lab, LabResult *result, ModuleSet *refused,
                Problem *problem) {
    memset(result, 0, sizeof *result);
    result->lab = lab;
    result->experiment = plan->network != NULL ? plan->network->text : NULL;
    result->borrowed = plan->sources.borrowed & lab_get(lab)->uses;

    Build plain;
    build(&plain, plan, lab, false);
    *refused = plain.own.refused;
    if (!plan->marks_only) {
        result->layers = plan->in_process ? 0 : sandbox_layers_for_running(plan->home);
        result->compiler_layers =
            plan->sources.is_foreign
                ? sandbox_layers_for_compiling(plan->home, plan->sources.root.text)
                : SANDBOX_LAYER(SANDBOX_RLIMITS);
    }
    if (plain.end == BUILD_DONE) {
        result->warnings = plain.own.messages;
        Problem why;
        if (!toolchain_check(&why)) {
            result->provisional = true;
            text_add(&result->warnings, "warning: %s\n", why.text);
        }
        text_make_safe(result->warnings.text);
    }
    if (plain.end == BUILD_DONE && !plan->marks_only && plan->only == NULL &&
        !unit_tests_run(plan->home, &plain.own, &result->tests, problem)) {
        return false;
    }
    const Checks checks = checks_of_lab(lab);
    for (const Check *check = checks.list; check < checks.list + checks.count; check++) {
        if ((plan->only == NULL || plan->only == check) &&
            !add_check(plan, &plain, check, result, problem)) {
            return false;
        }
    }
    return true;
}
