/* Ticks from a clock. */
#include "netcode/peer/fixed_timestep.h"

#include "netcode/peer/peer.h"
#include "testing/expect.h"

static void ten_seconds_hold_600_ticks_at_any_frame_rate(void **state) {
    (void)state;
    const int rates[] = {10, 30, 60, 144, 1000};
    for (size_t i = 0; i < sizeof rates / sizeof rates[0]; i++) {
        FixedTimestep fixed_timestep = fixed_timestep_start(5000 * SECOND);
        assert_int_equal(fixed_timestep_due(&fixed_timestep, 5000 * SECOND), 1);
        uint32_t ticks = 0;
        for (int frame = 1; frame <= 10 * rates[i]; frame++) {
            ticks += fixed_timestep_due(&fixed_timestep, 5000 * SECOND + frame * SECOND / rates[i]);
        }
        assert_int_equal(ticks, 600);
    }
}

static void a_little_drift_still_gives_each_frame_one_tick(void **state) {
    (void)state;
    for (Micros drift_us = -2; drift_us <= 2; drift_us += 4) {
        FixedTimestep fixed_timestep = fixed_timestep_start(0);
        for (int frame = 0; frame < 3600; frame++) {
            assert_int_equal(fixed_timestep_due(&fixed_timestep, frame * (TICK_US + drift_us)), 1);
        }
    }
}

static void after_a_long_stall_the_lost_time_is_let_go(void **state) {
    (void)state;
    FixedTimestep fixed_timestep = fixed_timestep_start(0);
    assert_int_equal(fixed_timestep_due(&fixed_timestep, tick_time(100)), MAX_TICKS_PER_STEP);
    assert_int_equal(fixed_timestep_due(&fixed_timestep, tick_time(101)), 1);
}

static void a_tap_between_two_ticks_is_fired_once_as_it_was_aimed(void **state) {
    (void)state;
    Command tap = {0};
    fixed_timestep_keys(&tap, (Command){.aim = 7, .fire = true}, 0);
    fixed_timestep_keys(&tap, (Command){.aim = 8}, 0);
    assert_true(command_equal(fixed_timestep_keys(&tap, (Command){.aim = 9}, 1),
                              (Command){.aim = 7, .fire = true}));
    assert_true(
        command_equal(fixed_timestep_keys(&tap, (Command){.aim = 10}, 1), (Command){.aim = 10}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_seconds_hold_600_ticks_at_any_frame_rate),
        cmocka_unit_test(a_little_drift_still_gives_each_frame_one_tick),
        cmocka_unit_test(after_a_long_stall_the_lost_time_is_let_go),
        cmocka_unit_test(a_tap_between_two_ticks_is_fired_once_as_it_was_aimed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
