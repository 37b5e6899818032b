#include "grader/cli/instructor.h"

#include "grader/class/policy/secret.h"
#include "grader/cli/choices.h"

#include <sodium.h>
#include <stdlib.h>

Outcome instructor_run(const Home *home, const Options *options,
                       Outcome (*work)(const Home *home, const Options *options, Policy *policy,
                                       Problem *problem),
                       Problem *problem) {
    if (sodium_init() < 0) {
        problem_set(problem, "libsodium cannot start");
        return OUTCOME_BROKE;
    }
    Policy *policy = choose_policy(home, options, problem);
    const Outcome outcome = policy != NULL && secret_load(home, policy, problem)
                                ? work(home, options, policy, problem)
                                : OUTCOME_BAD_INPUT;
    free(policy);
    return outcome;
}

bool instructor_needs(const Options *options, OptionSet needed, const char *example,
                      Problem *problem) {
    for (; *needed != OPTION_COUNT; needed++) {
        if (!options_have(options, *needed)) {
            return problem_set(problem, "this needs %s, as in '%s'", options_name(*needed),
                               example);
        }
    }
    return options->argument != NULL ||
           problem_set(problem, "say what to take, as in '%s'", example);
}

bool instructor_lab(const Options *options, const Policy *policy, uint8_t *lab, Problem *problem) {
    *lab = (uint8_t)options->numbers[OPTION_LAB];
    return policy_has_lab(policy, *lab, problem);
}

bool instructor_can_borrow(const Home *home, const Policy *policy, uint8_t lab, Problem *problem) {
    Sources sources = {0};
    Problem why;
    return sources_borrow(&sources, home, policy->labs[lab].borrowed & lab_get(lab)->uses, &why) ||
           problem_set(problem,
                       "lab %u is marked on the references of earlier labs, and this copy lacks "
                       "them; mark in the staff's copy, or set 'borrow = none' in the course file",
                       lab);
}

const char *instructor_describe(const Policy *policy) {
    return policy->path != NULL ? text_format("course file %s", text_safe(policy->path))
                                : "no course file";
}
