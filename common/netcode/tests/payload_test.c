/* The head of a payload, and the messages in it. */
#include "netcode/payload.h"

#include "netcode/peer/peer.h"
#include "testing/expect.h"

static const Message hello = {
    .id = 65535, .kind = MESSAGE_CHAT, .tick = 99, .player = 15, .text = "hello"};

static BitWriter write_head(uint8_t bytes[PACKET_MAX_BYTES], PayloadHead *head) {
    BitWriter writer = bits_writer(bytes, PACKET_MAX_BYTES);
    payload_head_code((Codec){.writer = &writer}, head);
    return writer;
}

static void a_head_with_no_acks_or_messages_is_three_bytes(void **state) {
    (void)state;
    uint8_t bytes[PACKET_MAX_BYTES];
    assert_int_equal(
        write_head(bytes, &(PayloadHead){.sequence = 0x1234, .has_body = true}).position, 24);
    assert_memory_equal(bytes, "\x12\x34\x01", 3);
}

static void a_full_head_is_read_back_and_every_truncation_of_it_fails(void **state) {
    (void)state;
    PayloadHead sent = {.sequence = 7,
                        .acks = {.any = true, .newest = 65000, .before = 0x80000001}};
    messages_add(&sent.messages, &(Message){.kind = MESSAGE_KILL, .player = 1, .other = 2});
    messages_add(&sent.messages, &hello);
    uint8_t bytes[PACKET_MAX_BYTES];
    const BitWriter writer = write_head(bytes, &sent);
    assert_int_equal(message_bits(&hello), 66 + 5 * 8);
    assert_int_equal(writer.position, 24 + 48 + 66 + message_bits(&hello));

    PayloadHead head;
    for (size_t size = 0; size <= bits_size(&writer); size++) {
        BitReader reader = bits_reader(bytes, size);
        assert_int_equal(payload_head_read(&reader, &head), size == bits_size(&writer));
    }
    assert_int_equal(head.acks.newest, 65000);
    assert_int_equal(head.acks.before, 0x80000001);
    assert_int_equal(head.messages.count, 2);
    assert_null(fields_difference(message_fields, &head.messages.list[1], &hello));
    assert_string_equal(head.messages.list[1].text, "hello");
    assert_false(head.has_body);
}

static void a_list_holds_63_messages(void **state) {
    (void)state;
    Messages messages = {0};
    for (int i = 0; i < 64; i++) {
        assert_int_equal(messages_add(&messages, &hello), i < 63);
    }
}

static void kills_pick_ups_and_victories_are_game_events_and_cosmetic_events_are_not(void **state) {
    (void)state;
    Events events = {0};
    for (EventKind kind = EVENT_SHOT; kind <= EVENT_VICTORY; kind++) {
        events_add(&events, (Event){.kind = kind, .player = 3, .other = 4});
    }
    Messages game_events = {0};
    messages_of_events(&game_events, &events, 50);
    assert_int_equal(game_events.count, 3);
    for (uint8_t i = 0; i < game_events.count; i++) {
        const Message wanted = {
            .kind = (uint8_t)(MESSAGE_KILL + i), .tick = 50, .player = 3, .other = 4};
        assert_null(fields_difference(message_fields, &game_events.list[i], &wanted));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_head_with_no_acks_or_messages_is_three_bytes),
        cmocka_unit_test(a_full_head_is_read_back_and_every_truncation_of_it_fails),
        cmocka_unit_test(a_list_holds_63_messages),
        cmocka_unit_test(kills_pick_ups_and_victories_are_game_events_and_cosmetic_events_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
