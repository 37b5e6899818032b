#include "grader/grading/points.h"

#include <glib.h>

static size_t index_of(uint8_t lab, const Check *check) {
    return (size_t)(check - checks_of_lab(lab).list);
}

bool points_change(PointChanges *changes, uint8_t lab, const Check *check, uint8_t points) {
    const size_t index = index_of(lab, check);
    const bool is_first_change = !changes->is_changed[index];
    changes->is_changed[index] = true;
    changes->points[index] = points;
    return is_first_change;
}

uint8_t points_of_check(const PointChanges *changes, uint8_t lab, const Check *check) {
    const size_t index = index_of(lab, check);
    return changes->is_changed[index] ? changes->points[index] : check->points;
}

uint32_t points_of_lab(const PointChanges *changes, uint8_t lab) {
    const Checks checks = checks_of_lab(lab);
    uint32_t total = 0;
    for (size_t i = 0; i < checks.count; i++) {
        total += points_of_check(changes, lab, &checks.list[i]);
    }
    return total;
}

bool points_is_dropped(const PointChanges *changes, uint8_t lab, const Check *check) {
    return points_of_check(changes, lab, check) == 0 && check->needs != NULL;
}

const char *points_list(const PointChanges *changes, uint8_t lab) {
    const Checks checks = checks_of_lab(lab);
    g_autoptr(GString) list = g_string_new(NULL);
    for (const Check *check = checks.list; check < checks.list + checks.count; check++) {
        if (points_of_check(changes, lab, check) != check->points) {
            g_string_append_printf(list, "%s = %u\n", check->id,
                                   points_of_check(changes, lab, check));
        }
    }
    return text_keep(list->str);
}
