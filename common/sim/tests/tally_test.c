/* Ratios, shares and medians. */
#include "sim/measure/tally.h"

#include "testing/expect.h"

static void expect_figure(Figure figure, int64_t thousandths) {
    assert_true(figure.known);
    assert_int_equal(figure.thousandths, thousandths);
}

static void nothing_measured_is_not_known(void **state) {
    (void)state;
    assert_false(figure_ratio(5, 0).known);
    assert_false(share_percent((Share){0}).known);
    assert_false(histogram_median(&(Histogram){0}, 1).known);
}

static void a_ratio_keeps_three_places_even_of_large_numbers(void **state) {
    (void)state;
    expect_figure(figure_ratio(2, 3), 666);
    expect_figure(figure_ratio(-7, 2), -3500);
    expect_figure(figure_ratio(INT64_C(3) << 60, INT64_C(1) << 40),
                  (INT64_C(3) << 20) * FIGURE_ONE);
}

static void one_in_eight_is_twelve_and_a_half_percent(void **state) {
    (void)state;
    Share share = {0};
    for (int i = 0; i < 8; i++) {
        share_add(&share, i == 3);
    }
    expect_figure(share_percent(share), 12500);
}

static void a_median_is_the_middle_value_or_the_lower_of_two(void **state) {
    (void)state;
    Histogram histogram = {0};
    histogram_add(&histogram, 8000);
    histogram_add(&histogram, -3);
    histogram_add(&histogram, 64);
    expect_figure(histogram_median(&histogram, 1), 64000);
    expect_figure(histogram_median(&histogram, 256), 250);
    histogram_add(&histogram, 10);
    expect_figure(histogram_median(&histogram, 1), 10000);
}

static void a_large_value_is_rounded_up_by_under_one_percent(void **state) {
    (void)state;
    for (int64_t value = HISTOGRAM_EXACT_MAX; value <= HISTOGRAM_MAX; value += 1 + value / 7) {
        Histogram histogram = {0};
        histogram_add(&histogram, value);
        assert_in_range(histogram_median(&histogram, FIGURE_ONE).thousandths, value,
                        value + value / 100);
    }
}

static void a_value_out_of_range_counts_as_the_nearest_end(void **state) {
    (void)state;
    Histogram histogram = {0};
    histogram_add(&histogram, INT64_MAX);
    expect_figure(histogram_median(&histogram, FIGURE_ONE), HISTOGRAM_MAX);
    histogram_add(&histogram, INT64_MIN);
    expect_figure(histogram_median(&histogram, FIGURE_ONE), HISTOGRAM_MIN);
}

static Figure median_of_one(Micros duration_us) {
    Durations durations = {0};
    durations_add(&durations, duration_us);
    return durations_median_ms(&durations);
}

static void a_duration_goes_to_the_nearest_millisecond(void **state) {
    (void)state;
    expect_figure(median_of_one(16499), 16000);
    expect_figure(median_of_one(16500), 17000);
    expect_figure(median_of_one(-16500), -17000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_measured_is_not_known),
        cmocka_unit_test(a_ratio_keeps_three_places_even_of_large_numbers),
        cmocka_unit_test(one_in_eight_is_twelve_and_a_half_percent),
        cmocka_unit_test(a_median_is_the_middle_value_or_the_lower_of_two),
        cmocka_unit_test(a_large_value_is_rounded_up_by_under_one_percent),
        cmocka_unit_test(a_value_out_of_range_counts_as_the_nearest_end),
        cmocka_unit_test(a_duration_goes_to_the_nearest_millisecond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
