#include "grader/grading/check_seeds.h"

#include "grader/os/pool.h"

/* Looks for the lowest seed that fails, and keeps no evidence. Seeds are counted from 0. */
typedef struct {
    const CheckRun *first;
    uint32_t next;
    uint32_t lowest_failure; /* so far, or else the number of seeds */
    bool passed;             /* on the seed that has just ended */
} Search;

static void show_progress(const CheckRun *first, uint32_t nth) {
    if (first->plan->progress != NULL) {
        first->plan->progress(first->check, nth, first->plan->seeds);
    }
}

static bool choose_seed(void *context, size_t *nth) {
    Search *search = context;
    if (search->next >= search->lowest_failure) {
        return false;
    }
    show_progress(search->first, search->next);
    *nth = search->next++;
    return true;
}

static bool try_seed(void *context, size_t nth, Problem *problem) {
    Search *search = context;
    CheckRun check_run = *search->first;
    check_run.seed += nth;
    check_run.keeps_artifacts = false;
    CheckResult result = result_of_check(check_run.check);
    const bool worked = check_run_play(&check_run, &result, problem);
    search->passed = result.status == CHECK_PASSED;
    return worked;
}

static PoolOutput seed_output(void *context, size_t nth) {
    Search *search = context;
    (void)nth;
    return (PoolOutput){&search->passed, sizeof search->passed, NULL};
}

/* A seed on which the grader broke is played again like one that failed. */
static bool note_seed(void *context, size_t nth, const Problem *failure, Problem *problem) {
    Search *search = context;
    (void)problem;
    if ((failure != NULL || !search->passed) && nth < search->lowest_failure) {
        search->lowest_failure = (uint32_t)nth;
    }
    return true;
}

bool check_seeds_play(const CheckRun *first, size_t workers, CheckResult *result,
                      Problem *problem) {
    const uint32_t seeds = first->plan->seeds;
    uint32_t nth = 0;
    /* The log is that of the last match that printed, so such matches must be played in order. */
    if (workers > 1 && seeds > 1 && !first->may_print) {
        Search search = {.first = first, .lowest_failure = seeds};
        const Pool pool = {&search, try_seed, note_seed, choose_seed, seed_output};
        if (!pool_run(&pool, seeds, workers, problem)) {
            return false;
        }
        nth = search.lowest_failure;
    }
    result->status = CHECK_PASSED;
    for (; nth < seeds && result->status != CHECK_FAILED; nth++) {
        show_progress(first, nth);
        CheckRun check_run = *first;
        check_run.seed += nth;
        if (!check_run_play(&check_run, result, problem)) {
            return false;
        }
    }
    return true;
}
