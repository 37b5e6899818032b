#include "grader/course/labs.h"

#include "base/decimal.h"
#include "base/integers.h"

#include <string.h>

const Lab *lab_get(uint8_t lab) {
#define ROW(number, ...) &lab_##number##_descriptor,
    static const Lab *const descriptors[LAB_COUNT] = {STAGE_LIST(ROW)};
#undef ROW
    return descriptors[lab];
}

const Module *module_get(ModuleId module) {
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        const Module *modules = lab_get(lab)->modules;
        for (size_t i = 0; i < MAX_LAB_MODULES && modules[i].name != NULL; i++) {
            if (modules[i].id == module) {
                return &modules[i];
            }
        }
    }
    return NULL;
}

ModuleSet lab_modules(uint8_t lab) {
    const Module *modules = lab_get(lab)->modules;
    ModuleSet set = 0;
    for (size_t i = 0; i < MAX_LAB_MODULES && modules[i].name != NULL; i++) {
        set |= MODULE(modules[i].id);
    }
    return set;
}

/* Returns LAB_COUNT if there is none. */
static uint8_t lab_named(const char *word, size_t length) {
    int64_t number = 0;
    if (strspn(word, "0123456789") == length && decimal_read(word, 1, &number) == word + length) {
        return (uint8_t)int_min(number, LAB_COUNT);
    }
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        const char *const names[] = {lab_get(lab)->name, lab_get(lab)->folder};
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (strlen(names[i]) == length && memcmp(word, names[i], length) == 0) {
                return lab;
            }
        }
    }
    return LAB_COUNT;
}

LabSet labs_named(const char *word) {
    const uint8_t only = lab_named(word, strlen(word));
    if (only < LAB_COUNT) {
        return LAB(only);
    }
    const size_t dash = strcspn(word, "-");
    const uint8_t first = lab_named(word, dash);
    const uint8_t last =
        word[dash] == '-' ? lab_named(word + dash + 1, strlen(word + dash + 1)) : LAB_COUNT;
    return first <= last && last < LAB_COUNT ? 2 * LAB(last) - LAB(first) : 0;
}
