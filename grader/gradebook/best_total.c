#include "grader/gradebook/best_total.h"

static int64_t weighted(const CountedLab *lab, int64_t slip_days) {
    return lab->weight *
           fraction_after_penalty(lab->earned, lab->days_late - slip_days, lab->late_penalty);
}

/* A penalty stops at zero, so the first slip day on a very late lab may gain nothing while the
 * third gains much. That makes this a knapsack problem: best[d] is the most that the labs so far
 * can earn with d days. */
static CourseTotal total_of(const CountedLab labs[LAB_COUNT], LabSet kept, int64_t slip_days) {
    int64_t best[MAX_SLIP_DAYS + 1] = {0};
    uint8_t spent[LAB_COUNT][MAX_SLIP_DAYS + 1] = {{0}};
    int64_t weights = 0;
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (!labs_have(kept, lab)) {
            continue;
        }
        weights += labs[lab].weight;
        for (int64_t days = slip_days; days >= 0; days--) {
            best[days] += weighted(&labs[lab], 0);
            for (int64_t here = 1; here <= int_min(days, labs[lab].days_late); here++) {
                const int64_t earned = best[days - here] + weighted(&labs[lab], here);
                spent[lab][days] = earned > best[days] ? (uint8_t)here : spent[lab][days];
                best[days] = int_max(best[days], earned);
            }
        }
    }
    CourseTotal total = {.fraction = (best[slip_days] + weights - 1) / int_max(weights, 1)};
    for (uint8_t lab = LAB_COUNT; lab-- > 0;) {
        total.slip_days[lab] = spent[lab][slip_days];
        slip_days -= spent[lab][slip_days];
    }
    return total;
}

static int64_t count_labs(LabSet labs) {
    int64_t count = 0;
    for (; labs != 0; labs &= labs - 1) {
        count++;
    }
    return count;
}

CourseTotal best_total(const CountedLab labs[LAB_COUNT], int64_t slip_days, int64_t drop_lowest) {
    LabSet counted = 0;
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        counted |= labs[lab].weight > 0 ? LAB(lab) : 0;
    }
    const int64_t to_drop = int_min(drop_lowest, count_labs(counted) - 1);
    CourseTotal best = {.fraction = -1};
    for (LabSet dropped = 0; dropped <= counted; dropped++) {
        if ((dropped & ~counted) != 0 || count_labs(dropped) != to_drop) {
            continue;
        }
        CourseTotal total = total_of(labs, counted & ~dropped, slip_days);
        total.dropped = dropped;
        best = total.fraction > best.fraction ? total : best;
    }
    return best;
}
