#include "sim/input_log.h"
#include "testing/expect.h"

#include <stdlib.h>

static Command aiming(Angle aim) {
    return (Command){.aim = aim};
}

static void test_a_late_press_is_not_a_violation_after_held_keys_matched_by_chance(void **state) {
    (void)state;
    const Angle aims[] = {78, 64, 78, 82, 70};
    InputLog *presses = calloc(1, sizeof *presses);
    assert_non_null(presses);
    for (Tick tick = 1; tick <= 5; tick++) {
        input_log_add(presses, &(StampedCommand){.tick = tick, .command = aiming(aims[tick - 1])},
                      0);
    }
    /* The server gets the first, and holds it for two ticks. Then the second comes. */
    for (Tick tick = 1; tick <= 3; tick++) {
        input_log_apply(presses, aiming(78), tick);
    }
    assert_true(input_log_hold_due(presses, aiming(64), 4));
    assert_false(input_log_hold_due(presses, aiming(70), 4));

    assert_int_equal(input_log_apply(presses, aiming(82), 4), 4);
    assert_false(input_log_hold_due(presses, aiming(64), 5));
    free(presses);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_late_press_is_not_a_violation_after_held_keys_matched_by_chance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
