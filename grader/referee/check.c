#include "grader/referee/check.h"

#include <string.h>

Checks checks_of_lab(uint8_t lab) {
    return *lab_get(lab)->checks;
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

/* The rounds share one random stream, so those before this one are varied too. */
Scenario check_scenario(const Check *check, uint8_t stage, uint64_t seed, uint8_t round) {
    Random random = random_stream(seed, STREAM_SCENARIO);
    Scenario scenario = {0};
    for (uint8_t each = 0; each <= round; each++) {
        scenario = check->scenario;
        if (check->vary != NULL) {
            check->vary(&scenario, each, &random);
        }
    }
    scenario.stage = stage;
    return scenario;
}
