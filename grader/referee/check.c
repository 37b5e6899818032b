#include "grader/referee/check.h"

#include <string.h>

Checks checks_of_lab(uint8_t lab) {
    static const Checks *const lists[LAB_COUNT] = {
        &lab_0_checks,  &lab_1_checks,  &lab_2_checks, &lab_3_checks, &lab_4_checks,
        &lab_5_checks,  &lab_6_checks,  &lab_7_checks, &lab_8_checks, &lab_9_checks,
        &lab_10_checks, &lab_11_checks, &lab_12_checks};
    return *lists[lab];
}

const Check *check_find(uint8_t lab, const char *id_or_name) {
    const Checks checks = checks_of_lab(lab);
    for (size_t i = 0; i < checks.count; i++) {
        const Check *check = &checks.list[i];
        if (strcmp(check->id, id_or_name) == 0 || strcmp(check->name, id_or_name) == 0) {
            return check;
        }
    }
    return NULL;
}
