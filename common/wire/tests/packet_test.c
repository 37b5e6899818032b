/* Mailboxes. */
#include "wire/packet.h"

#include "testing/expect.h"

static Outbox outbox;

static void sending_copies_what_the_writer_holds_at_that_moment(void **state) {
    (void)state;
    uint8_t bytes[4];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    mailbox_clear(&outbox);
    bits_write(&writer, 0xa, 4);
    outbox_send(&outbox, 7, &writer);
    bits_write(&writer, 0xbcd, 12);
    outbox_send(&outbox, 9, &writer);

    assert_int_equal(outbox.count, 2);
    assert_int_equal(outbox.packets[0].address, 7);
    assert_int_equal(outbox.packets[0].size, 1);
    assert_int_equal(outbox.packets[0].bytes[0], 0xa0);
    BitReader reader = packet_reader(&outbox.packets[1]);
    assert_int_equal(bits_read(&reader, 16), 0xabcd);
    assert_true(bits_finished(&reader));
}

static void a_writer_that_has_failed_sends_nothing(void **state) {
    (void)state;
    uint8_t byte = 0;
    BitWriter writer = bits_writer(&byte, 1);
    bits_write(&writer, 0, 9);
    mailbox_clear(&outbox);
    outbox_send(&outbox, 0, &writer);
    assert_int_equal(outbox.count, 0);
    assert_true(outbox.overflowed);
}

static void a_mailbox_takes_256_packets_of_1200_bytes_and_no_more(void **state) {
    (void)state;
    const uint8_t bytes[1201] = {0};
    mailbox_clear(&outbox);
    mailbox_add(&outbox, 0, 0, bytes, 1201);
    assert_int_equal(outbox.count, 0);
    assert_true(outbox.overflowed);

    mailbox_clear(&outbox);
    for (int i = 0; i < 256; i++) {
        mailbox_add(&outbox, 0, 0, bytes, 1200);
    }
    assert_false(outbox.overflowed);
    mailbox_add(&outbox, 0, 0, bytes, 1);
    assert_int_equal(outbox.count, 256);
    assert_true(outbox.overflowed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sending_copies_what_the_writer_holds_at_that_moment),
        cmocka_unit_test(a_writer_that_has_failed_sends_nothing),
        cmocka_unit_test(a_mailbox_takes_256_packets_of_1200_bytes_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
