#include "grader/class/policy/policy_text.h"

#include "base/decimal.h"
#include "base/integers.h"
#include "grader/class/policy/dates.h"
#include "grader/course/sources.h"

#include <inttypes.h>

static void write_shared(const LabPolicy *lab, FILE *file) {
    fprintf(file, "weight = %s\nlate_penalty = %s%%\ngrace_minutes = %" PRId64 "\n",
            decimal_short(lab->weight, HUNDREDTHS, 2).text,
            decimal_short(lab->late_penalty, HUNDREDTHS, 2).text, lab->grace_minutes);
    if (lab->has_hand_share) {
        fprintf(file, "hand_share = %s%%\n", decimal_short(lab->hand_share, HUNDREDTHS, 2).text);
    }
}

static void write_borrowed(const Policy *policy, uint8_t lab, FILE *file) {
    const ModuleSet borrowed = policy->labs[lab].borrowed;
    const char *list = modules_list(borrowed);
    const char *words = borrowed == 0 ? "none" : list;
    fprintf(file, "borrow = %s\n", borrowed == policy_earlier_modules(lab) ? "earlier" : words);
}

static void write_points(const Policy *policy, uint8_t lab, FILE *file) {
    const char *list = points_list(&policy->labs[lab].points, lab);
    if (list[0] != '\0') {
        fprintf(file, "\n[lab %u points]\n%s", lab, list);
    }
}

static void write_extensions(const Policy *policy, uint8_t lab, FILE *file) {
    size_t count = 0;
    for (size_t i = 0; i < policy->extension_count; i++) {
        const Extension *extension = &policy->extensions[i];
        if (extension->lab != lab) {
            continue;
        }
        if (count++ == 0) {
            fprintf(file, "\n[lab %u extensions]\n", lab);
        }
        fprintf(file, "\"%s\" = %s\n", extension->who.text, date_exact_text(extension->due).text);
    }
}

void policy_write_all(const Policy *policy, FILE *file) {
    fprintf(file, "[course]\nformat = %d\n", POLICY_FORMAT);
    if (policy->zone.text[0] != '\0') {
        fprintf(file, "time_zone = %s\n", policy->zone.text);
    }
    fprintf(file, "slip_days = %" PRId64 "\ndrop_lowest = %" PRId64 "\n", policy->slip_days,
            policy->drop_lowest);
    if (policy->listed == 0) {
        write_shared(&policy->labs[0], file);
        /* The last lab has the most to borrow, so it shows what the course's rule is. */
        write_borrowed(policy, LAB_COUNT - 1, file);
    }
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (labs_have(policy->listed, lab)) {
            fprintf(file, "\n[lab %u]\n", lab);
            write_shared(&policy->labs[lab], file);
            write_borrowed(policy, lab, file);
        }
        if (policy->labs[lab].due != 0) {
            fprintf(file, "due = %s\n", date_exact_text(policy->labs[lab].due).text);
        }
        if (policy->labs[lab].column.text[0] != '\0') {
            fprintf(file, "column = \"%s\"\n", policy->labs[lab].column.text);
        }
        write_points(policy, lab, file);
        write_extensions(policy, lab, file);
    }
}

void policy_write_scoring(const Policy *policy, LabSet labs, FILE *file) {
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (labs_have(labs, lab)) {
            fprintf(file, "\n[lab %u]\n", lab);
            write_borrowed(policy, lab, file);
            write_points(policy, lab, file);
        }
    }
}

Hash policy_scoring_hash(const Policy *policy, uint8_t lab) {
    const LabPolicy *settings = &policy->labs[lab];
    return hash_text(hash_text(HASH_START, modules_list(settings->borrowed & lab_get(lab)->uses)),
                     points_list(&settings->points, lab));
}

Hash policy_marking_hash(const Policy *policy, uint8_t lab) {
    const LabPolicy *settings = &policy->labs[lab];
    const int64_t numbers[] = {
        settings->weight, settings->hand_share,    settings->late_penalty, settings->has_hand_share,
        settings->due,    settings->grace_minutes, policy->slip_days,      policy->drop_lowest};
    Hash hash = hash_text(policy_scoring_hash(policy, lab), policy->zone.text);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        hash = hash_number(hash, (uint64_t)numbers[i]);
    }
    for (size_t i = 0; i < policy->extension_count; i++) {
        const Extension *extension = &policy->extensions[i];
        if (extension->lab == lab) {
            hash = hash_number(hash_text(hash, extension->who.text), (uint64_t)extension->due);
        }
    }
    return hash;
}
