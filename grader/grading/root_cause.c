#include "grader/grading/root_cause.h"

#include "grader/grading/marks.h"

#include <stdlib.h>

typedef struct {
    GradePlan plan; /* for the seed that failed, and for marks only */
    uint8_t lab;
    const Check *check;
    LabResult scratch;
    bool broke;
    Problem *problem;
} Inquiry;

/* Returns NULL if memory runs out. */
static Inquiry *inquiry_open(const GradePlan *plan, uint8_t lab, const CheckResult *failure,
                             Problem *problem) {
    Inquiry *inquiry = calloc(1, sizeof *inquiry);
    if (inquiry == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    inquiry->plan = (GradePlan){plan->home,
                                plan->sources,
                                plan->opponent,
                                failure->seed,
                                .seeds = 1,
                                .network = plan->network,
                                .marks_only = true,
                                .tries_shared_process = plan->tries_shared_process,
                                .workers = plan->workers};
    inquiry->lab = lab;
    inquiry->check = failure->check;
    inquiry->problem = problem;
    return inquiry;
}

/* Returns false if the grader broke along the way. */
static bool inquiry_close(Inquiry *inquiry) {
    const bool worked = !inquiry->broke;
    free(inquiry);
    return worked;
}

/* The first check that fails under `plan`, or NULL. */
static const CheckResult *first_failure(Inquiry *inquiry, const GradePlan *plan, uint8_t lab) {
    ModuleSet refused = 0;
    inquiry->broke =
        inquiry->broke || !marks_give(plan, lab, &inquiry->scratch, &refused, inquiry->problem);
    return inquiry->broke ? NULL : result_first_failure(&inquiry->scratch);
}

static bool can_borrow(const Inquiry *inquiry, ModuleSet modules) {
    Sources sources = inquiry->plan.sources;
    Problem ignored;
    return sources_borrow(&sources, inquiry->plan.home, modules, &ignored);
}

static bool passes_borrowing(Inquiry *inquiry, ModuleSet modules) {
    GradePlan plan = inquiry->plan;
    plan.only = inquiry->check;
    Problem ignored;
    return sources_borrow(&plan.sources, plan.home, modules, &ignored) &&
           first_failure(inquiry, &plan, inquiry->lab) == NULL;
}

/* Borrows every suspect, and then gives back each one that the check can pass without. */
static ModuleSet try_the_reference(Inquiry *inquiry, ModuleSet suspects, Text *root_cause) {
    if (!passes_borrowing(inquiry, suspects)) {
        return 0;
    }
    for (uint8_t earlier = 0; earlier < inquiry->lab; earlier++) {
        const ModuleSet others = suspects & ~lab_modules(earlier);
        if (others != suspects && others != 0 && passes_borrowing(inquiry, others)) {
            suspects = others;
        }
    }
    text_add(root_cause,
             "The cause is in an earlier lab: this check passes with the reference in place of "
             "your lab %s. Fix that, or borrow it for now.",
             modules_list(suspects).text);
    return suspects;
}

/* With no reference to try, the best evidence is an earlier lab that fails its own checks. */
static void grade_the_suspects(Inquiry *inquiry, ModuleSet suspects, Text *root_cause) {
    suspects &= module_get(inquiry->check->module)->relies_on;
    for (uint8_t earlier = inquiry->lab; earlier-- > 0;) {
        const CheckResult *failure = (suspects & lab_modules(earlier)) != 0
                                         ? first_failure(inquiry, &inquiry->plan, earlier)
                                         : NULL;
        if (failure != NULL) {
            text_add(root_cause,
                     "Code from your lab %u runs here too, and that lab fails its own check %s. If "
                     "nothing here explains this failure, look there, or ask your instructor for "
                     "the reference to --borrow.",
                     earlier, failure->check->id);
            return;
        }
    }
}

bool root_cause_in_earlier_labs(const GradePlan *plan, uint8_t lab, ModuleSet refused,
                                CheckResult *failure, ModuleSet *culprits, Problem *problem) {
    const ModuleSet suspects = lab_get(lab)->uses & ~lab_modules(lab) & ~plan->sources.borrowed;
    *culprits = refused & suspects;
    if (*culprits != 0) {
        text_add(&failure->root_cause, "That file is from lab %s, and this lab runs it too.",
                 modules_list(*culprits).text);
    }
    if (suspects == 0 || refused != 0) {
        return true;
    }
    Inquiry *inquiry = inquiry_open(plan, lab, failure, problem);
    if (inquiry == NULL) {
        return false;
    }
    if (can_borrow(inquiry, suspects)) {
        *culprits = try_the_reference(inquiry, suspects, &failure->root_cause);
    } else {
        grade_the_suspects(inquiry, suspects, &failure->root_cause);
    }
    return inquiry_close(inquiry);
}

bool root_cause_in_network(const GradePlan *plan, uint8_t lab, CheckResult *failure,
                           Problem *problem) {
    Inquiry *inquiry = inquiry_open(plan, lab, failure, problem);
    if (inquiry == NULL) {
        return false;
    }
    GradePlan reference = inquiry->plan;
    reference.only = failure->check;
    Problem ignored;
    const bool has_reference =
        sources_borrow(&reference.sources, plan->home, lab_get(lab)->uses, &ignored);
    reference.sources.borrowed = 0; /* or its checks would be skipped */
    if (!has_reference) {
        text_add(&failure->root_cause,
                 "This check's limits were set for its own network, so correct "
                 "code may fail it on this one.");
    } else if (first_failure(inquiry, &reference, lab) == NULL) {
        text_add(&failure->root_cause, "The reference passes this check on this network.");
    } else {
        failure->cause = (Problem){""};
        failure->fails_for_reference = true;
        text_add(&failure->root_cause,
                 "The reference fails this check here too: it asks more than this "
                 "network allows, or needs an impairment that it lacks.");
    }
    return inquiry_close(inquiry);
}
