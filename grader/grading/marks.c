#include "grader/grading/marks.h"

#include "grader/compile/sandbox_rules.h"
#include "grader/compile/sanitizers.h"
#include "grader/compile/toolchain.h"
#include "grader/course/starters.h"
#include "grader/grading/artifacts.h"
#include "grader/grading/check_seeds.h"
#include "grader/grading/lab_build.h"
#include "grader/grading/scoring.h"
#include "grader/grading/test_evidence.h"
#include "grader/grading/unit_tests.h"
#include "grader/os/pool.h"

#include <string.h>

typedef enum { TASK_WAITING, TASK_RUNNING, TASK_DONE } TaskState;

/* Each check is a task, numbered as in the result. The unit tests are one more. */
enum { UNIT_TESTS_TASK = MAX_CHECKS };

typedef struct {
    const GradePlan *plan;
    const LabBuild *plain;
    LabResult *lab;
    size_t workers;
    ModuleSet starters; /* the modules that have not been edited */
    TaskState states[MAX_CHECKS + 1];
} Schedule;

static bool run_on_each_seed(const Schedule *schedule, const LabBuild *code, CheckResult *result,
                             Problem *problem) {
    if (code->end == BUILD_BROKE) {
        return problem_set(problem, "%.900s", code->last->messages);
    }
    if (code->end == BUILD_REFUSED) {
        result->status = CHECK_FAILED;
        result->saw = code->last->messages;
        result->is_listing = text_ends(result->saw, "\n");

        return true;
    }
    const GradePlan *plan = schedule->plan;
    const LabBuild *plain = schedule->plain;
    const CheckRun first = {
        .plan = plan,
        .check = result->check,
        .own = &code->own,
        .opponent = plan->opponent != NULL ? &code->opponent : NULL,
        .seed = plan->seed,
        .keeps_artifacts = !plan->marks_only,
        .may_print = plain->own.prints || (plan->opponent != NULL && plain->opponent.prints),
    };
    /* In a whole lab, the checks already keep the workers busy. */
    return check_seeds_play(&first, plan->only != NULL ? schedule->workers : 1, result, problem);
}

static bool is_borrowed(const LabResult *lab, const Check *check) {
    return (lab->borrowed & MODULE(check->module)) != 0;
}

static bool uses_sanitizers(const Schedule *schedule, const Check *check) {
    return check->sanitized && schedule->plan->stop == NULL && schedule->plain->end == BUILD_DONE;
}

/* Returns whether a check is skipped, and if so says why in its result. */
static bool skip(const Schedule *schedule, CheckResult *result) {
    const GradePlan *plan = schedule->plan;
    LabResult *lab = schedule->lab;
    const Check *check = result->check;
    const CheckResult *first_failure = result_first_failure(lab);
    /* A starter fails every check, so playing the rest would only keep the student waiting. */
    const bool is_starter = (schedule->starters & MODULE(check->module)) != 0;
    const Check *need =
        plan->network == NULL && is_starter ? scoring_failed_need(lab, check) : NULL;
    if (schedule->plain->end == BUILD_REFUSED && first_failure != NULL) {
        need = first_failure->check;
    }
    if (plan->only == NULL && points_is_dropped(&plan->points, lab->lab, check)) {
        result->saw = "dropped from this course";
    } else if (is_borrowed(lab, check)) {
        result->saw = text_format("%s.c is borrowed", module_get(check->module)->name);
    } else if (need != NULL) {
        result->saw = text_format("needs %s", need->id);
    } else if (check->runs_unit_tests && schedule->plain->end == BUILD_DONE) {
        /* It is decided once the tests have run. */
    } else if (uses_sanitizers(schedule, check) && !sanitizers_check(plan->home, &(Problem){""})) {
        result->saw = "no sanitizers here";
        result->points = result->max_points;
        lab->provisional = true;
    } else {
        return false;
    }
    return true;
}

/* Whether a check has yet to start, and can be told whether to. */
static bool is_ready(const Schedule *schedule, size_t task) {
    const CheckResult *checks = schedule->lab->checks;
    const bool is_starter = (schedule->starters & MODULE(checks[task].check->module)) != 0;
    const char *needs = is_starter ? checks[task].check->needs : NULL;
    for (size_t i = 0; needs != NULL && i < task; i++) {
        if (schedule->states[i] != TASK_DONE && strcmp(needs, checks[i].check->id) == 0) {
            return false;
        }
    }
    return schedule->states[task] == TASK_WAITING;
}

/* In parallel, the sanitized check goes first. It has a build of its own, so it takes longest. */
static bool find_ready_check(const Schedule *schedule, size_t *task) {
    bool is_found = false;
    for (size_t i = 0; i < schedule->lab->count; i++) {
        const bool goes_first = schedule->workers > 1 && schedule->lab->checks[i].check->sanitized;
        if (is_ready(schedule, i) && (!is_found || goes_first)) {
            *task = i;
            is_found = true;
        }
    }
    return is_found;
}

static bool choose_task(void *context, size_t *task) {
    Schedule *schedule = context;
    if (schedule->states[UNIT_TESTS_TASK] == TASK_WAITING) {
        *task = UNIT_TESTS_TASK;
        schedule->states[*task] = TASK_RUNNING;
        return true;
    }
    while (find_ready_check(schedule, task)) {
        CheckResult *result = &schedule->lab->checks[*task];
        if (!skip(schedule, result)) {
            schedule->states[*task] = TASK_RUNNING;
            /* A worker inherits the time of this report, which limits the rate of its own. */
            if (schedule->plan->progress != NULL && schedule->plain->end == BUILD_DONE) {
                schedule->plan->progress(result->check, 0, schedule->plan->seeds);
            }
            return true;
        }
        schedule->states[*task] = TASK_DONE;
    }
    return false;
}

static bool run_task(void *context, size_t task, Problem *problem) {
    const Schedule *schedule = context;
    LabResult *lab = schedule->lab;
    if (task == UNIT_TESTS_TASK) {
        return unit_tests_run(schedule->plan->home, &schedule->plain->own, &lab->tests, problem);
    }
    CheckResult *result = &lab->checks[task];
    if (!uses_sanitizers(schedule, result->check)) {
        return run_on_each_seed(schedule, schedule->plain, result, problem);
    }
    LabBuild sanitized;
    lab_build(&sanitized, schedule->plan, lab->lab, true);
    return run_on_each_seed(schedule, &sanitized, result, problem);
}

static PoolOutput task_output(void *context, size_t task) {
    LabResult *lab = ((const Schedule *)context)->lab;
    return task == UNIT_TESTS_TASK ? (PoolOutput){&lab->tests, sizeof lab->tests, NULL}
                                   : (PoolOutput){&lab->checks[task], sizeof lab->checks[task],
                                                  result_list_check_texts};
}

static bool finish_task(void *context, size_t task, const Problem *failure, Problem *problem) {
    Schedule *schedule = context;
    schedule->states[task] = TASK_DONE;
    return failure == NULL || problem_set(problem, "%s", failure->text);
}

static void list_checks(const GradePlan *plan, LabResult *lab) {
    const Checks checks = checks_of_lab(lab->lab);
    for (const Check *check = checks.list; check < checks.list + checks.count; check++) {
        if ((plan->only != NULL && plan->only != check) ||
            (check->runs_unit_tests && plan->network != NULL)) {
            continue;
        }
        const uint8_t points = points_of_check(&plan->points, lab->lab, check);
        CheckResult *result = &lab->checks[lab->count++];
        *result = result_of_check(check);
        result->max_points = plan->network == NULL ? points : 0;
        result->seed = plan->seed;
        result->copies = plan->copies;
        result->is_shrunk = plan->shrunk != NULL;
        if (!plan->marks_only) {
            artifacts_discard(plan->home, result);
        }
    }
}

static bool run_tests_and_checks(const GradePlan *plan, const LabBuild *plain, LabResult *lab,
                                 Problem *problem) {
    const bool is_built = plain->end == BUILD_DONE;
    const bool has_tests =
        is_built && plan->stop == NULL && (plan->only == NULL || plan->only->runs_unit_tests);
    /* A debugger watches only this process. */
    Schedule schedule = {plan, plain, lab,
                         .workers = is_built && plan->stop == NULL ? plan->workers : 1};
    for (ModuleId module = 0; module < MODULE_COUNT; module++) {
        const bool is_own = (lab_modules(lab->lab) & MODULE(module)) != 0;
        schedule.starters |=
            is_own && !starters_are_edited(plan->home, &plan->sources, MODULE(module))
                ? MODULE(module)
                : 0;
    }
    schedule.states[UNIT_TESTS_TASK] = has_tests ? TASK_WAITING : TASK_DONE;
    const Pool pool = {&schedule, run_task, finish_task, choose_task, task_output};
    return pool_run_or_call(&pool, lab->count + has_tests, schedule.workers, problem);
}

/* One check that is run alone has the unit tests run only if it fails, to explain that. */
static bool use_unit_tests(const GradePlan *plan, const LabBuild *plain, LabResult *lab,
                           Problem *problem) {
    if (plain->end != BUILD_DONE) {
        return true;
    }
    if (!lab->tests.were_run && !plan->marks_only && result_first_failure(lab) != NULL &&
        !unit_tests_run(plan->home, &plain->own, &lab->tests, problem)) {
        return false;
    }
    for (CheckResult *result = lab->checks; result < lab->checks + lab->count; result++) {
        if (result->check->runs_unit_tests && result->saw[0] == '\0') {
            test_evidence_decide(&lab->tests, result);
        } else if (result->status == CHECK_FAILED && result_was_played(result)) {
            test_evidence_explain(&lab->tests, result);
        }
    }
    return true;
}

bool marks_give(const GradePlan *plan, uint8_t lab, LabResult *result, ModuleSet *refused,
                Problem *problem) {
    *result = (LabResult){.lab = lab, .whose = "", .warnings = ""};
    result->experiment = plan->network != NULL ? plan->network->text : NULL;
    result->borrowed = plan->sources.borrowed & lab_get(lab)->uses;

    LabBuild plain;
    lab_build_plain(&plain, plan, lab);
    *refused = plain.own.refused;
    if (!plan->marks_only) {
        result->layers = plan->in_process ? 0 : sandbox_layers_for_running(plan->home);
        result->compiler_layers = plan->sources.is_foreign
                                      ? sandbox_layers_for_compiling(plan->home, plan->sources.root)
                                      : SANDBOX_LAYER(SANDBOX_RLIMITS);
    }
    if (plain.end == BUILD_DONE) {
        result->warnings = plain.own.messages;
        Problem why;
        if (!toolchain_check(&why)) {
            result->provisional = true;
            result->warnings =
                text_format("%swarning: %s\n", result->warnings, text_safe(why.text));
        }
    }
    list_checks(plan, result);
    if (!run_tests_and_checks(plan, &plain, result, problem) ||
        !use_unit_tests(plan, &plain, result, problem)) {
        return false;
    }
    scoring_add_up(result);
    return true;
}
