#include "grader/grading/grade_labs.h"

#include "grader/grading/grade.h"
#include "grader/os/pool.h"

typedef struct {
    const LabList *list;
    size_t workers; /* labs at a time */
    bool is_graded[LAB_COUNT];
    size_t reported;
} Progress;

static bool grade_one(void *context, size_t index, Problem *problem) {
    const Progress *progress = context;
    const LabList *list = progress->list;
    GradePlan plan = list->plans[index];
    if (progress->workers > 1) {
        /* One more than its share, so that a lab can use the core of another that has ended. */
        plan.workers = plan.workers / progress->workers + 1;
        plan.progress = NULL; /* or it would print in the middle of another lab's report */
    }
    return grade_lab(&plan, list->labs[index], &list->results[index], problem);
}

static PoolOutput lab_output(void *context, size_t index) {
    LabResult *result = &((const Progress *)context)->list->results[index];
    return (PoolOutput){result, sizeof *result, result_list_lab_texts};
}

static void show_next_lab(const Progress *progress) {
    const LabList *list = progress->list;
    if (progress->workers > 1 && progress->reported < list->count &&
        list->plans->progress != NULL) {
        list->plans->progress(checks_of_lab(list->labs[progress->reported]).list, 0, 1);
    }
}

static bool report_in_order(void *context, size_t index, const Problem *failure, Problem *problem) {
    Progress *progress = context;
    const LabList *list = progress->list;
    if (failure != NULL) {
        return problem_set(problem, "%s", failure->text);
    }
    progress->is_graded[index] = true;
    for (; progress->reported < list->count && progress->is_graded[progress->reported];
         progress->reported++) {
        if (list->report != NULL) {
            list->report(list->context, progress->reported);
        }
    }
    show_next_lab(progress);
    return true;
}

bool grade_labs(const LabList *list, Problem *problem) {
    const size_t workers = list->plans->workers < list->count ? list->plans->workers : list->count;
    /* With many seeds a lab takes long enough to need its own progress line, and its checks keep
     * the workers busy. */
    Progress progress = {.list = list, .workers = list->plans->seeds > 1 ? 1 : workers};
    const Pool pool = {&progress, grade_one, report_in_order, .output = lab_output};
    show_next_lab(&progress);
    return pool_run_or_call(&pool, list->count, progress.workers, problem);
}
