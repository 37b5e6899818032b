/* Vectors and angles. */
#include "game/geometry.h"

#include "base/integers.h"
#include "base/random.h"
#include "testing/expect.h"

static void expect_vec(Vec vec, int32_t x, int32_t y) {
    expect(vec.x == x && vec.y == y, "(%d, %d) should be (%d, %d)", vec.x, vec.y, x, y);
}

static void angles_wrap_either_way(void **state) {
    (void)state;
    assert_int_equal(angle_wrap(FULL_TURN), 0);
    assert_int_equal(angle_wrap(-1), 4095);
    assert_int_equal(angle_wrap(-3 * FULL_TURN + 5), 5);
}

static void the_difference_of_two_angles_is_the_short_way_round(void **state) {
    (void)state;
    assert_int_equal(angle_difference(4090, 10), 16);
    assert_int_equal(angle_difference(10, 4090), -16);
    assert_int_equal(angle_difference(0, HALF_TURN - 1), HALF_TURN - 1);
    assert_int_equal(angle_difference(0, HALF_TURN), -HALF_TURN);
}

static void scaling_rounds_left_as_it_does_right(void **state) {
    (void)state;
    expect_vec(vec_scale((Vec){5, -5}, 1, 2), 3, -3);
    expect_vec(vec_scale((Vec){10, -11}, 1, 3), 3, -4);
    expect_vec(vec_scale((Vec){INT32_MAX, 7}, 1000, 1000), INT32_MAX, 7);
}

static void a_length_is_the_square_root_rounded_down(void **state) {
    (void)state;
    assert_int_equal(vec_distance((Vec){1, 1}, (Vec){-2, 5}), 5);
    assert_int_equal(vec_length((Vec){INT32_MIN, INT32_MIN}), INT32_MAX);
    Random random = random_stream(1, 0);
    for (int i = 0; i < 6000; i++) {
        const int64_t reach = INT64_C(1) << i % 30;
        const int64_t x = random_between(&random, -reach, reach);
        const int64_t y = random_between(&random, -reach, reach);
        const int64_t length = vec_length((Vec){(int32_t)x, (int32_t)y});
        assert_int_in_range(x * x + y * y, length * length, (length + 1) * (length + 1) - 1);
    }
}

static void quarter_turns_are_exact_and_clockwise(void **state) {
    (void)state;
    expect_vec(vec_rotate((Vec){30000, 7}, 0), 30000, 7);
    expect_vec(vec_rotate((Vec){30000, 7}, QUARTER_TURN), -7, 30000);
    expect_vec(vec_rotate((Vec){30000, 7}, HALF_TURN), -30000, -7);
    expect_vec(vec_from_angle(3 * QUARTER_TURN, 100), 0, -100);
}

static void every_direction_is_within_a_five_thousandth_of_the_true_circle(void **state) {
    (void)state;
    enum { RADIUS = 1000000 };
    const double step_cos = 0.9999988234517019;
    const double step_sin = 0.0015339801862847655;
    double x = RADIUS;
    double y = 0;
    for (int angle = 0; angle < FULL_TURN; angle++) {
        const Vec vec = vec_from_angle((Angle)angle, RADIUS);
        const int64_t error = int_max(int_abs(vec.x - (int64_t)x), int_abs(vec.y - (int64_t)y));
        expect(error <= RADIUS / 5000, "angle %d is out by %d millionths", angle, (int)error);
        const double next_x = x * step_cos - y * step_sin;
        y = x * step_sin + y * step_cos;
        x = next_x;
    }
}

static void every_direction_has_its_mirror_image(void **state) {
    (void)state;
    for (int angle = 0; angle < FULL_TURN; angle++) {
        const Vec vec = vec_from_angle((Angle)angle, 96);
        expect_vec(vec_from_angle(angle_wrap(-angle), 96), vec.x, -vec.y);
        expect_vec(vec_from_angle(angle_wrap(HALF_TURN - angle), 96), -vec.x, vec.y);
    }
}

static void the_angle_of_a_vector_is_right_to_within_two_steps(void **state) {
    (void)state;
    assert_int_equal(vec_angle((Vec){0, 0}), 0);
    assert_int_equal(vec_angle((Vec){-9, 9}), 3 * FULL_TURN / 8);
    assert_int_equal(vec_angle((Vec){0, INT32_MIN}), 3 * QUARTER_TURN);
    for (int angle = 0; angle < FULL_TURN; angle++) {
        const Angle found = vec_angle(vec_from_angle((Angle)angle, 100000));
        expect(int_abs(angle_difference((Angle)angle, found)) <= 2, "%d came back as %d", angle,
               found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_wrap_either_way),
        cmocka_unit_test(the_difference_of_two_angles_is_the_short_way_round),
        cmocka_unit_test(scaling_rounds_left_as_it_does_right),
        cmocka_unit_test(a_length_is_the_square_root_rounded_down),
        cmocka_unit_test(quarter_turns_are_exact_and_clockwise),
        cmocka_unit_test(every_direction_is_within_a_five_thousandth_of_the_true_circle),
        cmocka_unit_test(every_direction_has_its_mirror_image),
        cmocka_unit_test(the_angle_of_a_vector_is_right_to_within_two_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
