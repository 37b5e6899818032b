/* Reading and printing decimal numbers. */
#include "base/decimal.h"

#include "base/integers.h"
#include "base/random.h"
#include "testing/expect.h"

static int64_t read_all(const char *text, int64_t scale) {
    int64_t value = -1;
    const char *rest = decimal_read(text, scale, &value);
    expect(rest != NULL && *rest == '\0', "'%s' was not read to its end", text);
    return value;
}

static void a_number_is_scaled_and_rounded_down(void **state) {
    (void)state;
    assert_int_equal(read_all("12", 1000), 12000);
    assert_int_equal(read_all("0.25", 1000), 250);
    assert_int_equal(read_all(".5", 10), 5);
    assert_int_equal(read_all("007.019", 100), 701);
    assert_int_equal(read_all("999999999.999999999", 1000000000), INT64_C(999999999999999999));
}

static void reading_stops_where_the_number_ends(void **state) {
    (void)state;
    int64_t value = 0;
    assert_string_equal(decimal_read("1.5ms", 10, &value), "ms");
    assert_string_equal(decimal_read("1.2.3", 10, &value), ".3");
    assert_int_equal(value, 12);
}

static void what_is_no_number_or_too_long_is_refused(void **state) {
    (void)state;
    const char *const texts[] = {"", ".", "ms", "-1", "+1", " 1", "1234567890", "0.1234567890"};
    int64_t value = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        expect(decimal_read(texts[i], 1, &value) == NULL, "'%s' was read", texts[i]);
    }
    assert_null(decimal_read("1", 1000000001, &value));
}

static void printing_rounds_halves_away_from_zero(void **state) {
    (void)state;
    assert_string_equal(decimal(1234, 1000, 2).text, "1.23");
    assert_string_equal(decimal(1235, 1000, 2).text, "1.24");
    assert_string_equal(decimal(-1235, 1000, 2).text, "-1.24");
    assert_string_equal(decimal(9995, 1000, 2).text, "10.00");
    assert_string_equal(decimal(1050, 1000, 3).text, "1.050");
    assert_string_equal(decimal(1500, 1000, 0).text, "2");
}

static void zero_has_no_sign(void **state) {
    (void)state;
    assert_string_equal(decimal(-4, 1000, 2).text, "0.00");
    assert_string_equal(decimal(-5, 1000, 2).text, "-0.01");
}

static void the_largest_and_smallest_values_are_printed(void **state) {
    (void)state;
    assert_string_equal(decimal(INT64_MAX, 1, 3).text, "9223372036854775807.000");
    assert_string_equal(decimal(INT64_MIN, 1, 9).text, "-9223372036854775808.000000000");
    assert_string_equal(decimal(INT64_MIN, 1000000, 2).text, "-9223372036854.78");
}

static void what_is_printed_reads_back_the_same(void **state) {
    (void)state;
    Random random = random_stream(1, 0);
    for (int i = 0; i < 2000; i++) {
        const int64_t value = random_between(&random, 0, INT64_C(999999999999999));
        assert_int_equal(read_all(decimal(value, 1000000, 6).text, 1000000), value);
    }
}

static void a_short_decimal_has_no_zeros_at_the_end_of_its_fraction(void **state) {
    (void)state;
    assert_string_equal(decimal_short(2500, 1000, 3).text, "2.5");
    assert_string_equal(decimal_short(100000, 1000, 3).text, "100");
    assert_string_equal(decimal_short(-1999, 1000, 2).text, "-2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_is_scaled_and_rounded_down),
        cmocka_unit_test(reading_stops_where_the_number_ends),
        cmocka_unit_test(what_is_no_number_or_too_long_is_refused),
        cmocka_unit_test(printing_rounds_halves_away_from_zero),
        cmocka_unit_test(zero_has_no_sign),
        cmocka_unit_test(the_largest_and_smallest_values_are_printed),
        cmocka_unit_test(what_is_printed_reads_back_the_same),
        cmocka_unit_test(a_short_decimal_has_no_zeros_at_the_end_of_its_fraction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
