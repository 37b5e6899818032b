/* The ready-made formats of commands and of the match. */
#include "netcode/formats.h"

#include "testing/expect.h"

static void a_command_is_28_bits_in_the_order_of_the_protocol(void **state) {
    (void)state;
    const Command command = {.drive = -4,
                             .turn = 3,
                             .aim = 0xabc,
                             .weapon = WEAPON_RAILGUN,
                             .fire = true,
                             .team = 1,
                             .map = 4};
    uint8_t bytes[4];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    command_write(&writer, command);
    assert_int_equal(writer.position, 28);
    assert_memory_equal(bytes, "\xc3\xab\xca\xc0", 4);

    Command copy;
    BitReader reader = bits_reader(bytes, 4);
    assert_true(command_read(&reader, &copy));
    assert_true(command_equal(copy, command));
    reader = bits_reader(bytes, 3);
    assert_false(command_read(&reader, &copy));
}

static void an_illegal_command_is_read_as_it_is(void **state) {
    (void)state;
    Command command;
    BitReader reader = bits_reader((const uint8_t *)"\x78\0\0\0", 4);
    assert_true(command_read(&reader, &command));
    assert_int_equal(command.drive, 7);
    assert_int_equal(command.turn, -8);
}

static StampedCommand send_and_receive(StampedCommand sent, size_t bits) {
    uint8_t bytes[16];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    stamped_command_write(&writer, &sent);
    assert_int_equal(writer.position, bits);
    StampedCommand received;
    BitReader reader = bits_reader(bytes, bits_size(&writer) - 1);
    assert_false(stamped_command_read(&reader, 77, &received));
    reader = bits_reader(bytes, bits_size(&writer));
    assert_true(stamped_command_read(&reader, 77, &received));
    assert_int_equal(received.tick, 77);
    return received;
}

static void a_view_time_travels_only_with_a_shot(void **state) {
    (void)state;
    StampedCommand sent = {.view_time = {.when = tick_time(300) + 1234, .from = 300, .to = 303}};
    assert_int_equal(send_and_receive(sent, 28).view_time.from, 0);
    sent.command.fire = true;
    const ViewTime view_time = send_and_receive(sent, 28 + 62).view_time;
    assert_int_equal(view_time.from, 300);
    assert_int_equal(view_time.to, 303);
    assert_int_equal(view_time.when, sent.view_time.when);
}

static void a_view_time_that_does_not_fit_is_capped_and_does_not_wrap(void **state) {
    (void)state;
    StampedCommand sent = {.command.fire = true, .view_time = {.when = 9 * SECOND, .to = 1000}};
    ViewTime view_time = send_and_receive(sent, 90).view_time;
    assert_int_equal(view_time.to, 255);
    assert_int_equal(view_time.when, (1 << 22) - 1);

    sent.view_time = (ViewTime){.when = 0, .from = 10, .to = 5};
    view_time = send_and_receive(sent, 90).view_time;
    assert_int_equal(view_time.to, 10);
    assert_int_equal(view_time.when, tick_time(10));
}

static void a_match_is_37_bits_in_the_order_of_the_protocol(void **state) {
    (void)state;
    const Match match = {.rules = {.map = 3, .teams = true, .score_limit = 0x81},
                         .phase = PHASE_PLAY,
                         .round = 0xff,
                         .winner = 5,
                         .timer = 0x201};
    uint8_t bytes[5];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    match_write(&writer, &match);
    assert_int_equal(writer.position, 37);
    assert_memory_equal(bytes, "\x74\x0d\xfe\xb0\x08", 5);

    Match copy;
    BitReader reader = bits_reader(bytes, sizeof bytes);
    assert_true(match_read(&reader, &copy));
    assert_null(fields_difference(match_fields, &copy, &match));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_is_28_bits_in_the_order_of_the_protocol),
        cmocka_unit_test(an_illegal_command_is_read_as_it_is),
        cmocka_unit_test(a_view_time_travels_only_with_a_shot),
        cmocka_unit_test(a_view_time_that_does_not_fit_is_capped_and_does_not_wrap),
        cmocka_unit_test(a_match_is_37_bits_in_the_order_of_the_protocol),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
