/* netlab pack */
#include "grader/cli/outputs.h"
#include "grader/cli/workspace.h"
#include "grader/course/answers.h"
#include "grader/course/handin.h"
#include "grader/course/originals.h"
#include "grader/course/source_search.h"
#include "grader/course/starters.h"
#include "grader/course/unpackable_includes.h"
#include "grader/output/grade_json.h"
#include "grader/output/report.h"
#include "grader/output/terminal.h"

#include <glib.h>

static bool choose_packed(const Workspace *space, LabSet *labs, Problem *problem) {
    if (space->code.own.handed_in != 0) {
        return problem_set(problem, "%.900s is packed already", space->code.own.folder);
    }
    if (space->options->argument != NULL) {
        return choose_labs(space->options->argument, labs, problem);
    }
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        *labs |=
            starters_are_edited(space->home, &space->code.own, lab_modules(lab)) ? LAB(lab) : 0;
    }
    return *labs != 0 || problem_set(problem, "every file is still its starter; to hand one in all "
                                              "the same, name its lab, as in 'pack 0'");
}

/* Says whose code stands for the earlier labs when this one is marked. */
static void print_marking_rule(const Workspace *space, uint8_t lab) {
    const ModuleSet earlier = lab_get(lab)->uses & ~lab_modules(lab);
    const ModuleSet references = space->policy->labs[lab].borrowed & earlier;
    const ModuleSet own = earlier & ~references & ~space->code.borrowed;
    const ModuleSet lacking = references & ~workspace_marking_references(space, lab);
    g_autoptr(GString) text = g_string_new(NULL);
    if (references != 0) {
        g_string_append_printf(
            text,
            "Lab %u is marked with the reference in place of your earlier labs (%s), so a bug "
            "in those costs nothing here. ",
            lab, modules_list(references));
    }
    if (lacking != 0) {
        g_string_append_printf(
            text,
            "This copy lacks some of those references (%s), so the score above used your own "
            "code for them, and your mark may differ. ",
            modules_list(lacking));
    }
    if (own != 0) {
        g_string_append_printf(
            text,
            "Lab %u is marked with your own code for earlier labs (%s), so a bug in those can "
            "cost marks here too.",
            lab, modules_list(own));
    }
    if (text->len > 0) {
        printf("\n");
        terminal_paragraph(0, "", text->str);
    }
}

/* Says why the archive would not be marked as the student expects, or is empty. */
static const char *find_obstacles(const Workspace *space, const Sources *on_disk, size_t count) {
    g_autoptr(GString) text = g_string_new(NULL);
    ModuleSet marked = 0;
    for (const LabResult *lab = space->results; lab < space->results + count; lab++) {
        marked |= lab_get(lab->lab)->uses & ~lab->borrowed;
    }
    omissions_describe(space->home, on_disk, marked, text);
    for (const LabResult *lab = space->results; lab < space->results + count; lab++) {
        const CheckResult *failure = result_first_failure(lab);
        if (failure != NULL && result_is_build_failure(failure) && lab->score == 0) {
            g_string_append_printf(
                text, "Lab %u does not build from what is in the hand-in, so it would score 0. ",
                lab->lab);
        }
    }
    return text_safe(text->str);
}

static void print_ending(const Workspace *space, const char *path, size_t count,
                         const char *obstacles) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (obstacles[0] != '\0') {
        g_string_append_printf(text, "%s is not ready. %sFix that, and pack again.", path,
                               obstacles);
    } else {
        g_string_append_printf(text,
                               "Hand in %s. These scores are of what is in it, on seed %" PRId64
                               "; marking may use another seed.",
                               path, space->options->numbers[OPTION_SEED]);
    }
    for (size_t i = 0; i < count; i++) {
        if (answers_are_blank(answers_path(space->code.own.root, space->results[i].lab))) {
            g_string_append_printf(text, " Lab %u's answers.md has no answer in it yet.",
                                   space->results[i].lab);
        }
    }
    text_make_safe(text->str);
    for (size_t i = 0; i < count; i++) {
        const CheckResult *failure = result_first_failure(&space->results[i]);
        printf("Lab %u: code from %s\n", space->results[i].lab, space->results[i].whose);
        if (failure != NULL) {
            report_check(failure);
        }
    }
    report_totals(space->results, count);
    for (size_t i = 0; i < count; i++) {
        print_marking_rule(space, space->results[i].lab);
    }
    printf("\n");
    terminal_paragraph(0, "", text->str);
}

/* From here on the code is the archive's, so whatever was left out of it shows. */
static Outcome grade_packed(Workspace *space, const char *path, LabSet labs, Problem *problem) {
    const Sources on_disk = space->code.own;
    if (!sources_find(&space->code.own, space->home, path, problem)) {
        return OUTCOME_BROKE;
    }
    size_t count = 0;
    space->borrows_as_in_marking = true;
    Outcome outcome = workspace_grade(space, labs, &count, problem);
    if (outcome == OUTCOME_BROKE) {
        return outcome;
    }
    const char *obstacles = find_obstacles(space, &on_disk, count);
    outcome = obstacles[0] != '\0' ? OUTCOME_FAILED : outcome;
    if (!options_have(space->options, OPTION_JSON)) {
        print_ending(space, path, count, obstacles);
        return outcome;
    }
    json_t *document =
        json_of_grades(space->results, count, (uint64_t)space->options->numbers[OPTION_SEED]);
    json_object_set_new(document, "archive", json_of_text(path));
    json_object_set_new(document, "not_ready",
                        obstacles[0] != '\0' ? json_string(obstacles) : json_null());
    for (size_t i = 0; i < count; i++) {
        const uint8_t lab = space->results[i].lab;
        const char *list = modules_list(space->policy->labs[lab].borrowed & lab_get(lab)->uses);
        json_object_set_new(json_array_get(json_object_get(document, "labs"), i), "marking_borrows",
                            json_string(list));
    }
    return json_print(document, outcome, problem);
}

static Outcome pack(Workspace *space, Problem *problem) {
    const char *path = choose_out_file(space->home, space->options, "handin.zip");
    LabSet labs = 0;
    if (!choose_packed(space, &labs, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    if (!outputs_check_file(space->options, OUTPUT_HANDIN, path, problem)) {
        return out_file_refusal(space->options);
    }
    bool is_disk_at_fault = false;
    if (!handin_pack(space->code.own.root, labs, space->code.borrowed, path, &is_disk_at_fault,
                     problem)) {
        return is_disk_at_fault ? out_file_refusal(space->options) : OUTCOME_BAD_INPUT;
    }
    /* The archive is written first, so that there is one even at a deadline. */
    return originals_check(space->home, problem) ? grade_packed(space, path, labs, problem)
                                                 : OUTCOME_BAD_INPUT;
}

const CliCommand command_pack = {
    .name = "pack",
    .argument = "[LAB]",
    .summary = "make the one file to hand in, and grade it",
    .details = "It holds your code, your headers and your answers. With no LAB it is for every lab "
               "that you have changed. It is written to build/handin.zip unless --out says "
               "otherwise, and 'grade --from' takes it.",
    .options = OPTIONS(WORKSPACE_OPTIONS, OPTION_OUT_FILE),
    .work = pack,
};
