#include "grader/cli/workspace.h"

#include "grader/course/starters.h"
#include "grader/grading/grade.h"
#include "grader/os/tree.h"
#include "grader/output/terminal.h"

#include <glib.h>
#include <stdlib.h>

Outcome workspace_run(const Home *home, const Options *options,
                      Outcome (*work)(Workspace *space, Problem *problem), Problem *problem) {
    Workspace *space = calloc(1, sizeof *space);
    if (space == NULL) {
        problem_set(problem, "out of memory");
        return OUTCOME_BROKE;
    }
    space->home = home;
    space->options = options;
    space->policy = choose_policy(home, options, problem);
    const Outcome outcome =
        space->policy != NULL && choose_code(home, options, "labs", &space->code, problem)
            ? work(space, problem)
            : choose_refusal(&space->code);
    if (space->copies != NULL) {
        tree_remove(space->copies);
    }
    shrunk_case_free(&space->shrunk);
    free(space->policy);
    free(space);
    return outcome;
}

/* They are in the cache, so that what a killed command leaves is cleared in time. */
void workspace_keep_copies(Workspace *space) {
    space->copies = path_temporary(home_work_path(space->home, "cache/runs"));
}

bool workspace_take_case(Workspace *space, Problem *problem) {
    const char *argument = space->options->argument;
    if (argument == NULL || !text_ends(argument, SHRUNK_CASE_SUFFIX)) {
        return true;
    }
    return options_have(space->options, OPTION_SEED)
               ? problem_set(problem, "a case has its own seed, so leave out --seed")
               : shrunk_case_load(&space->shrunk, argument, problem);
}

GradePlan workspace_plan(const Workspace *space, uint8_t lab) {
    GradePlan plan = choose_plan(space->home, space->options, &space->code, lab);
    plan.copies = space->copies;
    plan.points = space->policy->labs[lab].points;
    if (space->shrunk.check != NULL) {
        plan.only = space->shrunk.check;
        plan.seed = space->shrunk.seed;
        plan.shrunk = &space->shrunk;
    }
    if (space->borrows_as_in_marking) {
        sources_borrow(&plan.sources, space->home, workspace_marking_references(space, lab),
                       &(Problem){""});
    }
    return plan;
}

ModuleSet workspace_marking_references(const Workspace *space, uint8_t lab) {
    ModuleSet modules = space->policy->labs[lab].borrowed & lab_get(lab)->uses;
    for (ModuleId id = 0; id < MODULE_COUNT; id++) {
        modules &= sources_have_reference(space->home, MODULE(id)) ? ALL_MODULES : ~MODULE(id);
    }
    return modules;
}

bool workspace_borrows(const Workspace *space, uint8_t lab) {
    return (lab_modules(lab) & ~space->code.borrowed) == 0;
}

static bool is_untouched_elective(const Workspace *space, uint8_t lab) {
    return stage_is_elective(lab) &&
           !starters_are_edited(space->home, &space->code.own, lab_modules(lab));
}

Outcome workspace_first_unfinished(const Workspace *space, uint8_t *lab, Problem *problem) {
    *lab = LAST_CORE_STAGE;
    for (uint8_t next = 0; next < LAB_COUNT; next++) {
        if (workspace_borrows(space, next) || is_untouched_elective(space, next)) {
            continue;
        }
        const GradePlan plan = workspace_plan(space, next);
        CachedScore cached;
        if (!score_cache_find(&plan, next, &cached, problem)) {
            return OUTCOME_BROKE;
        }
        if (cached.failure != NULL) {
            *lab = next;
            break;
        }
    }
    terminal_progress_end();
    return OUTCOME_SUCCESS;
}

const Check *workspace_named_check(const Workspace *space, uint8_t *lab) {
    const char *argument = space->options->argument;
    if (space->shrunk.check != NULL) {
        *lab = space->shrunk.lab;
        return space->shrunk.check;
    }
    for (*lab = 0; argument != NULL && *lab < LAB_COUNT; ++*lab) {
        if (check_find(*lab, argument) != NULL) {
            return check_find(*lab, argument);
        }
    }
    return NULL;
}

Outcome workspace_choose_labs(const Workspace *space, LabSet *labs, Problem *problem) {
    uint8_t lab = 0;
    if (workspace_named_check(space, &lab) != NULL) {
        *labs = LAB(lab);
        return OUTCOME_SUCCESS;
    }
    if (space->options->argument != NULL) {
        return choose_labs(space->options->argument, labs, problem) ? OUTCOME_SUCCESS
                                                                    : OUTCOME_BAD_INPUT;
    }
    *labs = space->code.own.handed_in;
    const Outcome outcome =
        *labs != 0 ? OUTCOME_SUCCESS : workspace_first_unfinished(space, &lab, problem);
    *labs = *labs != 0 ? *labs : LAB(lab);
    return outcome;
}

Outcome workspace_choose_lab(const Workspace *space, uint8_t *lab, Problem *problem) {
    LabSet labs = 0;
    const Outcome outcome = workspace_choose_labs(space, &labs, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    for (*lab = 0; *lab < LAB_COUNT; ++*lab) {
        if (labs == LAB(*lab)) {
            return OUTCOME_SUCCESS;
        }
    }
    problem_set(problem, "this takes one lab at a time; give its number");
    return OUTCOME_BAD_INPUT;
}

void workspace_list_labs(Workspace *space, LabSet labs, LabList *list) {
    *list = (LabList){.results = space->results};
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (labs_have(labs, lab)) {
            list->labs[list->count] = lab;
            list->plans[list->count++] = workspace_plan(space, lab);
        }
    }
}

Outcome workspace_grade(Workspace *space, LabSet labs, size_t *count, Problem *problem) {
    LabList list;
    workspace_list_labs(space, labs, &list);
    if (!grade_labs(&list, problem)) {
        return OUTCOME_BROKE;
    }
    *count = list.count;
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < list.count; i++) {
        outcome = result_first_failure(&list.results[i]) != NULL ? OUTCOME_FAILED : outcome;
    }
    terminal_progress_end();
    return outcome;
}

static Outcome choose_check(const Workspace *space, uint8_t *lab, const Check **check,
                            Problem *problem) {
    const char *argument = space->options->argument;
    *check = workspace_named_check(space, lab);
    if (*check != NULL) {
        return OUTCOME_SUCCESS;
    }
    const Outcome outcome = workspace_choose_lab(space, lab, problem);
    if (outcome == OUTCOME_BAD_INPUT && argument != NULL) {
        problem_set(problem, "'%.60s' is neither one lab nor a check, such as 4 or 4.5", argument);
    }
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    const GradePlan plan = workspace_plan(space, *lab);
    CachedScore cached;
    if (!score_cache_find(&plan, *lab, &cached, problem)) {
        return OUTCOME_BROKE;
    }
    *check = cached.failure;
    if (*check == NULL) {
        problem_set(problem, "no check of lab %u fails, so there is no fault to look at", *lab);
        return OUTCOME_BAD_INPUT;
    }
    return OUTCOME_SUCCESS;
}

Outcome workspace_find_failure(Workspace *space, GradePlan *plan, const LabResult **result,
                               Problem *problem) {
    uint8_t lab = 0;
    const Check *check = NULL;
    const Outcome outcome = choose_check(space, &lab, &check, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    *plan = workspace_plan(space, lab);
    plan->only = check;
    *result = &space->results[lab];
    if (!grade_lab(plan, lab, &space->results[lab], problem)) {
        return OUTCOME_BROKE;
    }
    terminal_progress_end();
    const CheckResult *failure = result_first_failure(*result);
    if (failure == NULL && plan->shrunk != NULL) {
        problem_set(problem, "that case does not fail, so there is no fault to look at");
        return OUTCOME_BAD_INPUT;
    }
    if (failure == NULL) {
        problem_set(problem,
                    "check %s does not fail on seed %" PRIu64 ", so there is no fault to look at",
                    check->id, plan->seed);
        return OUTCOME_BAD_INPUT;
    }
    if (!result_was_played(failure)) {
        problem_set(problem, "%.1000s", failure->saw);
        return OUTCOME_FAILED;
    }
    return OUTCOME_SUCCESS;
}

const char *workspace_command(const Workspace *space, const char *words) {
    g_autoptr(GString) command = g_string_new(home_command(space->home));
    g_string_append_printf(command, " %s", words);
    if (options_have(space->options, OPTION_FROM)) {
        g_string_append_printf(command, " --from %s",
                               text_quote(space->options->texts[OPTION_FROM]));
    }
    if (options_have(space->options, OPTION_BORROW)) {
        g_string_append_printf(command, " --borrow %s",
                               text_quote(space->options->texts[OPTION_BORROW]));
    }
    return text_safe(command->str);
}
