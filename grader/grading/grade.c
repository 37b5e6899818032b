#include "grader/grading/grade.h"

#include "grader/grading/marks.h"
#include "grader/grading/root_cause.h"

#include <glib.h>

static const char *command_for(const GradePlan *plan, const char *words, ModuleSet borrowed) {
    g_autoptr(GString) command = g_string_new(home_command(plan->home));
    g_string_append_printf(command, " %s", words);
    if (!is_same_file(plan->sources.folder, home_labs(plan->home))) {
        g_string_append_printf(command, " --from %s", text_quote(plan->sources.folder));
    }
    if (plan->opponent != NULL) {
        g_string_append_printf(command, " --against %s", text_quote(plan->opponent->folder));
    }
    if (plan->network != NULL) {
        g_string_append_printf(command, " --network %s", text_quote(plan->network->text));
    }
    if (borrowed != 0) {
        g_string_append_printf(command, " --borrow %s", modules_list(borrowed));
    }
    return text_safe(command->str);
}

static const char *grade_command(const GradePlan *plan, uint8_t lab, ModuleSet borrowed) {
    return command_for(plan, text_format("grade %u", lab), borrowed);
}

/* "build/netlab shrink 4.5 --seed 1", with the flags that choose the code. */
static const char *shrink_command(const GradePlan *plan, const LabResult *lab,
                                  const CheckResult *result) {
    return text_format(
        "%s --seed %" PRIu64,
        command_for(plan, text_format("shrink %s", result->check->id), lab->borrowed),
        result->seed);
}

static void add_pointers(const GradePlan *plan, const LabResult *lab, CheckResult *result) {
    const Check *check = result->check;
    result->rerun =
        text_format("%s --check %s --seed %" PRIu64, grade_command(plan, lab->lab, lab->borrowed),
                    check->id, result->seed);
    if (result->status == CHECK_FAILED && result->part > 0 && !plan->marks_only) {
        result->handout = text_format(
            "%s, part %u", home_lab_path(plan->home, lab->lab, "README.md"), result->part);
    }
    if (result->recording[0] == '\0') {
        return;
    }
    result->watch =
        text_format("%s replay %s", home_command(plan->home), text_quote(result->recording));
    if (result->can_be_shrunk && plan->shrunk == NULL && plan->network == NULL &&
        plan->opponent == NULL) {
        result->shrink = shrink_command(plan, lab, result);
    }
}

/* Looking takes time, so only each module's first failure is looked into. */
static bool look_for_earlier_causes(const GradePlan *plan, LabResult *lab, ModuleSet refused,
                                    Problem *problem) {
    ModuleSet looked = 0;
    for (CheckResult *result = lab->checks; result < lab->checks + lab->count; result++) {
        if (result->status != CHECK_FAILED || result->check->runs_unit_tests ||
            (looked & MODULE(result->check->module)) != 0) {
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
