#include "grader/gradebook/best_total.h"

#include "base/random.h"
#include "testing/expect.h"

enum { LABS = 4, MOST_SLIP_DAYS = 5 };

static double total_with(const CountedLab *labs, LabSet dropped, const int64_t *slip_days) {
    double sum = 0;
    double weights = 0;
    for (uint8_t lab = 0; lab < LABS; lab++) {
        const int64_t days = int_max(0, labs[lab].days_late - slip_days[lab]);
        const int64_t kept = int_max(0, ALL_PERCENT - days * labs[lab].late_penalty);
        const double weight = labs_have(dropped, lab) ? 0 : (double)labs[lab].weight;
        sum += weight * (double)labs[lab].earned * (double)kept / ALL_PERCENT;
        weights += weight;
    }
    return sum / weights;
}

/* Tries every way to spend the days, with each lab dropped in turn if `drops_one`. */
static double best_by_search(const CountedLab *labs, int64_t budget, bool drops_one) {
    enum { CHOICES = MOST_SLIP_DAYS + 1, WAYS = CHOICES * CHOICES * CHOICES * CHOICES };
    double best = 0;
    for (int64_t way = 0; way < WAYS; way++) {
        const int64_t days[LABS] = {way % CHOICES, way / CHOICES % CHOICES,
                                    way / CHOICES / CHOICES % CHOICES,
                                    way / CHOICES / CHOICES / CHOICES};
        for (uint8_t lab = 0; lab < LABS && days[0] + days[1] + days[2] + days[3] <= budget;
             lab++) {
            const double total = total_with(labs, drops_one ? LAB(lab) : 0, days);
            best = total > best ? total : best;
        }
    }
    return best;
}

static void no_other_choice_gives_a_higher_total(void **state) {
    (void)state;
    Random random = random_stream(15, 0);
    for (int trial = 0; trial < 300; trial++) {
        CountedLab labs[LAB_COUNT] = {{0}};
        for (uint8_t lab = 0; lab < LABS; lab++) {
            labs[lab].weight = random_between(&random, 1, 5000);
            labs[lab].earned = random_between(&random, 0, FRACTION_ONE);
            labs[lab].days_late = random_between(&random, 0, 6);
            labs[lab].late_penalty = random_between(&random, 0, ALL_PERCENT / 2);
        }
        const int64_t budget = random_between(&random, 0, MOST_SLIP_DAYS);
        const CourseTotal total = best_total(labs, budget, trial % 2);
        const int64_t *days = total.slip_days;
        assert_true(days[0] + days[1] + days[2] + days[3] <= budget);
        assert_true(int_abs(total.fraction - (int64_t)best_by_search(labs, budget, trial % 2)) <=
                    3);
        assert_true(int_abs(total.fraction - (int64_t)total_with(labs, total.dropped, days)) <= 3);
    }
}

static void one_lab_is_always_kept(void **state) {
    (void)state;
    const CountedLab labs[LAB_COUNT] = {
        [2] = {10, FRACTION_ONE / 2, 0, 0}, [12] = {30, FRACTION_ONE, 0, 0}};
    const CourseTotal total = best_total(labs, 0, 5);
    assert_int_equal(total.dropped, LAB(2));
    assert_int_equal(total.fraction, FRACTION_ONE);
}

static void an_exact_half_of_a_hundredth_rounds_up(void **state) {
    (void)state;
    assert_int_equal(fraction_as_mark(fraction_of(1, 6), 3), 1);
    assert_int_equal(fraction_as_mark(fraction_after_penalty(fraction_of(5, 6), 1, 1000), 50), 38);
    assert_int_equal(fraction_as_mark(fraction_of(1, 3), 1000), 333);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_other_choice_gives_a_higher_total),
        cmocka_unit_test(one_lab_is_always_kept),
        cmocka_unit_test(an_exact_half_of_a_hundredth_rounds_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
