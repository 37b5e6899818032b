#include "grader/grading/grade.h"

#include "grader/grading/marks.h"
#include "grader/grading/root_cause.h"

static Text grade_command(const GradePlan *plan, uint8_t lab, ModuleSet borrowed) {
    Text command = home_command(plan->home);
    text_add(&command, " grade %u", lab);
    if (!is_same_file(plan->sources.folder.text, home_labs(plan->home).text)) {
        text_add(&command, " --from");
        text_add_argument(&command, plan->sources.folder.text);
    }
    if (plan->opponent != NULL) {
        text_add(&command, " --against");
        text_add_argument(&command, plan->opponent->folder.text);
    }
    if (plan->network != NULL) {
        text_add(&command, " --network");
        text_add_argument(&command, plan->network->text);
    }
    if (borrowed != 0) {
        text_add(&command, " --borrow %s", modules_list(borrowed).text);
    }
    text_make_safe(command.text);
    return command;
}

static void add_pointers(const GradePlan *plan, const LabResult *lab, CheckResult *result) {
    const Check *check = result->check;
    result->rerun = grade_command(plan, lab->lab, lab->borrowed);
    text_add(&result->rerun, " --check %s --seed %" PRIu64, check->id, result->seed);
    if (result->recording.text[0] == '\0') {
        return;
    }
    result->watch = home_command(plan->home);
    text_add(&result->watch, " replay");
    text_add_argument(&result->watch, result->recording.text);
    if (result->part > 0) {
        result->handout = path_format(
            "%s, part %u", home_lab_path(plan->home, lab->lab, "README.md").text, result->part);
    }
}

/* Looking takes time, so only each module's first failure is looked into. */
static bool look_for_earlier_causes(const GradePlan *plan, LabResult *lab, ModuleSet refused,
                                    Problem *problem) {
    ModuleSet looked = 0;
    for (CheckResult *result = lab->checks; result < lab->checks + lab->count; result++) {
        if (result->status != CHECK_FAILED || (looked & MODULE(result->check->module)) != 0) {
            continue;
        }
        looked |= MODULE(result->check->module);
        ModuleSet culprits = 0;
        if (!root_cause_in_earlier_labs(plan, lab->lab, refused, result, &culprits, problem)) {
            return false;
        }
        if (culprits != 0) {
            result->borrow = grade_command(plan, lab->lab, lab->borrowed | culprits);
        }
    }
    return true;
}

static bool compare_with_reference(const GradePlan *plan, LabResult *lab, Problem *problem) {
    for (CheckResult *result = lab->checks; result < lab->checks + lab->count; result++) {
        if (result->status == CHECK_FAILED && result_was_played(result) &&
            !root_cause_in_network(plan, lab->lab, result, problem)) {
            return false;
        }
    }
    return true;
}

bool grade_lab(const GradePlan *plan, uint8_t lab, LabResult *result, Problem *problem) {
    ModuleSet refused = 0;
    if (!marks_give(plan, lab, result, &refused, problem)) {
        return false;
    }
    result->whose = sources_describe(&plan->sources, plan->opponent, lab);
    for (size_t i = 0; i < result->count; i++) {
        add_pointers(plan, result, &result->checks[i]);
    }
    if (plan->network != NULL) {
        return compare_with_reference(plan, result, problem);
    }
    return plan->marks_only || look_for_earlier_causes(plan, result, refused, problem);
}
