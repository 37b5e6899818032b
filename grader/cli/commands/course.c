/* netlab course */
#include "base/decimal.h"
#include "grader/class/policy/dates.h"
#include "grader/class/policy/policy_text.h"
#include "grader/class/policy/secret.h"
#include "grader/class/policy/seeds.h"
#include "grader/cli/instructor.h"
#include "grader/course/sources.h"
#include "grader/course/version.h"
#include "grader/os/text.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_new(const Home *home, const char *path, Problem *problem) {
    static const char blank[] = "SECRET";
    if (access(path, F_OK) == 0) {
        return problem_set(problem, "%.900s is there already, and its secret must not be lost",
                           path);
    }
    Policy *kept = policy_read(NULL, problem);
    if (kept == NULL || !secret_load(home, kept, problem)) {
        free(kept);
        return false;
    }
    /* If marks have been made with this copy's own secret, their seeds must not change. */
    const bool is_usual = strcmp(path, home_course_file(home)) == 0;
    const Name secret = is_usual && kept->secret.text[0] != '\0' ? kept->secret : secret_generate();
    free(kept);
    size_t size = 0;
    char *model =
        file_read(home_path(home, "grader/assets/course.ini"), MAX_SOURCE_BYTES, &size, problem);
    const char *place = model != NULL ? strstr(model, blank) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    if (place != NULL) {
        g_string_append_printf(text, "%.*s%s%s", (int)(place - model), model, secret.text,
                               place + strlen(blank));
    }
    free(model);
    umask(S_IRWXG | S_IRWXO);
    return text->len > 0 && file_write(path, text->str, text->len, problem);
}

static json_t *json_of_lab(const Policy *policy, uint8_t number, const char *who) {
    const LabPolicy *lab = &policy->labs[number];
    json_t *extensions = json_object();
    for (const Extension *extension = policy->extensions;
         extension < policy->extensions + policy->extension_count; extension++) {
        if (extension->lab == number) {
            json_object_set_new(extensions, extension->who.text,
                                json_string(date_text(extension->due).text));
        }
    }
    json_t *row = json_pack("{si so so so sI ss? ss so}", "lab", number, "weight",
                            json_of_ratio(lab->weight, HUNDREDTHS, 2), "hand_share_pct",
                            json_of_ratio(lab->hand_share, HUNDREDTHS, 2), "late_penalty_pct",
                            json_of_ratio(lab->late_penalty, HUNDREDTHS, 2), "grace_minutes",
                            (json_int_t)lab->grace_minutes, "due",
                            lab->due != 0 ? date_text(lab->due).text : NULL, "borrow",
                            modules_list(lab->borrowed), "extensions", extensions);
    json_t *points = json_object();
    const Checks checks = checks_of_lab(number);
    for (const Check *check = checks.list; check < checks.list + checks.count; check++) {
        if (points_of_check(&lab->points, number, check) != check->points) {
            json_object_set_new(points, check->id,
                                json_integer(points_of_check(&lab->points, number, check)));
        }
    }
    json_object_update_new(row, json_pack("{si so ss?}", "max_score",
                                          (int)points_of_lab(&lab->points, number), "points",
                                          points, "column",
                                          lab->column.text[0] != '\0' ? lab->column.text : NULL));
    if (who != NULL) {
        json_object_update_new(
            row,
            json_pack("{sI sI}", "seed", (json_int_t)seed_of(policy, number, who, SEED_OF_MARK),
                      "experiments_seed",
                      (json_int_t)seed_of(policy, number, who, SEED_OF_EXPERIMENTS)));
    }
    return row;
}

static void print_lab(json_t *row) {
    const char *key = NULL;
    json_t *value = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    json_object_foreach(row, key, value) {
        const char *words = json_as_text(value);
        if (strcmp(key, "lab") != 0 && words[0] != '\0' &&
            (json_is_string(value) || strcmp(words, "0") != 0)) {
            g_string_append_printf(text, "%s%s %.60s", text->len > 0 ? "; " : "", key, words);
        }
    }
    terminal_paragraph(0, text_format("Lab %-3.9s", json_as_text(json_object_get(row, "lab"))),
                       text->str);
    json_object_foreach(json_object_get(row, "points"), key, value) {
        printf("       check %s is worth %s\n", key, json_as_text(value));
    }
    json_object_foreach(json_object_get(row, "extensions"), key, value) {
        printf("       %s has until %s\n", key, json_string_value(value));
    }
}

static Outcome describe(const Home *home, const Options *options, Policy *policy,
                        Problem *problem) {
    const char *who = options->texts[OPTION_STUDENT];
    if (options_have(options, OPTION_PUBLIC) && !options_have(options, OPTION_JSON)) {
        printf("; How this course is scored. It is made from the staff's course file, so changing\n"
               "; it changes no mark.\n[course]\nformat = %d\n",
               POLICY_FORMAT);
        policy_write_scoring(policy, ALL_LABS, stdout);
        return OUTCOME_SUCCESS;
    }
    if (options_have(options, OPTION_PUBLIC)) {
        problem_set(problem, "--public prints a course file, so it takes no --json");
        return OUTCOME_BAD_INPUT;
    }
    if (who != NULL && !secret_load_or_create(home, policy, problem)) {
        return OUTCOME_BROKE;
    }
    const bool has_secret = policy->secret.text[0] != '\0';
    json_t *labs = json_array();
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (policy->listed == 0 || labs_have(policy->listed, lab)) {
            json_array_append_new(labs, json_of_lab(policy, lab, who));
        }
    }
    if (options_have(options, OPTION_JSON)) {
        return json_print(json_pack("{si ss ss so sb sI sI so}", "format", JSON_FORMAT, "version",
                                    course_version, "commit", course_commit, "file",
                                    json_of_text(policy->path != NULL ? policy->path : ""),
                                    "has_secret", has_secret, "slip_days",
                                    (json_int_t)policy->slip_days, "drop_lowest",
                                    (json_int_t)policy->drop_lowest, "labs", labs),
                          OUTCOME_SUCCESS, problem);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(
        text, "Course %s; %s; a seed for each student%s; slip_days %d; drop_lowest %d.",
        course_version, instructor_describe(policy),
        has_secret ? "" : ", from a secret that the first batch will make", (int)policy->slip_days,
        (int)policy->drop_lowest);
    terminal_paragraph(0, "", text->str);
    for (size_t i = 0; i < json_array_size(labs); i++) {
        print_lab(json_array_get(labs, i));
    }
    json_decref(labs);
    return OUTCOME_SUCCESS;
}

static Outcome course(const Home *home, const Options *options, Problem *problem) {
    const char *usual = home_course_file(home);
    if (options_have(options, OPTION_NEW) &&
        !write_new(home,
                   options_have(options, OPTION_COURSE) ? options->texts[OPTION_COURSE] : usual,
                   problem)) {
        return OUTCOME_BAD_INPUT;
    }
    return instructor_run(home, options, describe, problem);
}

const CliCommand command_course = {
    .name = "course",
    .summary = "say what the course file means, or start one",
    .details = "The course file has the deadlines, the weights and a secret. Everything works "
               "without one. docs/course-file.md has more.",
    .options = OPTIONS(OPTION_NEW, OPTION_PUBLIC, OPTION_COURSE, OPTION_STUDENT),
    .run = course,
};
