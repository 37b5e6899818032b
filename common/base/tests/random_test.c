/* Seeded random numbers. */
#include "base/random.h"

#include "testing/expect.h"

static void the_generator_gives_the_numbers_of_splitmix64(void **state) {
    (void)state;
    Random random = {0};
    assert_int_equal(random_u64(&random), UINT64_C(0xe220a8397b1dcdaf));
    assert_int_equal(random_u64(&random), UINT64_C(0x6e789e6aa1b965f4));
    assert_int_equal(random_u32(&random), 0x06c45d18);
}

static void a_seed_and_a_stream_decide_every_number(void **state) {
    (void)state;
    Random first = random_stream(7, 3);
    Random again = random_stream(7, 3);
    for (int i = 0; i < 100; i++) {
        assert_int_equal(random_u64(&first), random_u64(&again));
    }
}

static void neighbouring_seeds_and_streams_share_no_numbers(void **state) {
    (void)state;
    enum { SIDE = 8, DRAWS = 8 };
    uint64_t seen[SIDE * SIDE * DRAWS];
    size_t count = 0;
    for (uint64_t pair = 0; pair < SIDE * SIDE; pair++) {
        Random random = random_stream(pair / SIDE, pair % SIDE);
        for (int draw = 0; draw < DRAWS; draw++, count++) {
            seen[count] = random_u64(&random);
            for (size_t i = 0; i < count; i++) {
                assert_int_not_equal(seen[i], seen[count]);
            }
        }
    }
}

static void a_range_is_covered_evenly_with_both_its_ends(void **state) {
    (void)state;
    Random random = random_stream(1, 0);
    int counts[7] = {0};
    for (int i = 0; i < 70000; i++) {
        const int64_t number = random_between(&random, -3, 3);
        expect(number >= -3 && number <= 3, "%d is not from -3 to 3", (int)number);
        counts[number + 3]++;
    }
    for (int i = 0; i < 7; i++) {
        assert_int_in_range(counts[i], 9600, 10400);
    }
    assert_int_equal(random_between(&random, -5, -5), -5);
}

static void a_range_may_be_as_wide_as_its_type(void **state) {
    (void)state;
    Random random = random_stream(1, 0);
    int negative = 0;
    for (int i = 0; i < 1000; i++) {
        negative += random_between(&random, INT64_MIN, INT64_MAX) < 0;
        assert_true(random_between(&random, INT64_MIN, 5) <= 5);
        assert_true(random_between(&random, -5, INT64_MAX) >= -5);
    }
    assert_int_in_range(negative, 430, 570);
}

static int times_in_100000(Chance chance) {
    Random random = random_stream(2, 0);
    int times = 0;
    for (int i = 0; i < 100000; i++) {
        times += random_chance(&random, chance);
    }
    return times;
}

static void a_chance_comes_up_as_often_as_it_says(void **state) {
    (void)state;
    assert_int_equal(times_in_100000(0), 0);
    assert_int_in_range(times_in_100000(CHANCE_PERCENT / 2), 410, 590);
    assert_int_in_range(times_in_100000(25 * CHANCE_PERCENT), 24450, 25550);
    assert_int_equal(times_in_100000(CHANCE_CERTAIN), 100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_gives_the_numbers_of_splitmix64),
        cmocka_unit_test(a_seed_and_a_stream_decide_every_number),
        cmocka_unit_test(neighbouring_seeds_and_streams_share_no_numbers),
        cmocka_unit_test(a_range_is_covered_evenly_with_both_its_ends),
        cmocka_unit_test(a_range_may_be_as_wide_as_its_type),
        cmocka_unit_test(a_chance_comes_up_as_often_as_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
