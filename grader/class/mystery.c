#include "grader/class/mystery.h"

#include "grader/class/policy/seeds.h"
#include "grader/course/source_search.h"
#include "grader/grading/marks.h"

#include <stdlib.h>

/* Leaves the recording's path empty if this mistake shows nothing to diagnose on this seed. */
static bool try_mistake(Mystery *mystery, GradePlan plan, LabResult *result, Problem *problem) {
    const Mistake *mistake = &mystery->mistake;
    if (mistake->check->sanitized) {
        return true;
    }
    plan.only = mistake->check;
    ModuleSet refused = 0;
    if (!sources_find(&plan.sources, plan.home, home_path(plan.home, "solutions"), problem) ||
        !mistake_apply(mistake, plan.home, &plan.sources, problem) ||
        !marks_give(&plan, mistake->lab, result, &refused, problem)) {
        return false;
    }
    /* One whose cause even the check cannot tell, such as a crash, would be no fair puzzle. */
    const CheckResult *verdict = &result->checks[0];
    if (mistake_is_caught(mistake, result) && verdict->cause.text[0] != '\0') {
        mystery->seen = verdict->saw;
        mystery->recording = verdict->recording;
    }
    return true;
}

bool mystery_make(Mystery *mystery, const Home *home, const Policy *policy, uint8_t lab,
                  const char *who, Problem *problem) {
    const GradePlan plan = {.home = home,
                            .seed = seed_of(policy, lab, who, SEED_OF_EXPERIMENTS),
                            .seeds = 1,
                            .keeps_causes_back = true};
    Random random = random_stream(seed_of(policy, lab, who, SEED_OF_MYSTERY), 0);
    g_autoptr(GPtrArray) patches = mistakes_list(home, lab);
    LabResult *result = malloc(sizeof *result);
    if (result == NULL) {
        return problem_set(problem, "out of memory");
    }
    bool works = true;
    mystery->recording = NULL;
    while (works && patches->len > 0 && mystery->recording == NULL) {
        const char *patch = g_ptr_array_steal_index_fast(
            patches, (guint)random_between(&random, 0, patches->len - 1));
        works = mistake_read(&mystery->mistake, patch, lab, problem) &&
                try_mistake(mystery, plan, result, problem);
    }
    free(result);
    return works &&
           (mystery->recording != NULL ||
            problem_set(
                problem,
                "this copy has no wrong solution to make a mystery from, in solutions/%s/mistakes",
                lab_get(lab)->folder));
}
