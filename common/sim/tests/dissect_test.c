/* The referee's reading of packets, against bytes and sizes from docs/protocol.md. */
#include "sim/dissect.h"

#include "base/integers.h"
#include "testing/expect.h"
#include "testing/page.h"

enum { DATA_HEAD_BYTES = 5 + 3, LARGEST_SNAPSHOT_BYTES = 840 };

static const Tank a_tank = {{4660, 2651}, {-6, 21}, 3000, 1025, .health = 100, .score = 131};

static Packet written(Dissected *sent) {
    Packet packet = {0};
    BitWriter writer = bits_writer(packet.bytes, sizeof packet.bytes);
    dissect_write(&writer, sent);
    assert_false(writer.failed);
    packet.size = (uint16_t)bits_size(&writer);
    return packet;
}

/* Writes a packet, which must have this size, and be refused at any other. Returns what is read. */
static Dissected round_trip(Dissected *sent, uint16_t size) {
    Packet packet = written(sent);
    assert_int_equal(packet.size, size);
    Dissected got = {0};
    Problem why;
    for (packet.size = 0; packet.size <= size + 1; packet.size++) {
        const bool is_keep_alive = sent->type == PACKET_DATA && packet.size == 5;
        assert_int_equal(dissect(&packet, sent->from_server, &got, &why),
                         packet.size == size || is_keep_alive);
    }
    packet.size = size;
    assert_true(dissect(&packet, sent->from_server, &got, &why));
    assert_int_equal(got.type, sent->type);
    assert_null(fields_difference(dissect_type_fields(sent->type), &got, sent));
    return got;
}

static void expect_bytes(Dissected *sent, const char *name, const char *bytes, uint16_t size) {
    const Packet packet = written(sent);
    assert_memory_equal(packet.bytes, bytes, size);
    assert_string_equal(dissect_type_name(round_trip(sent, size).type), name);
}

static void pings_and_pongs_are_as_on_the_page(void **state) {
    (void)state;
    expect_bytes(&(Dissected){.type = PACKET_PING, .sent_us = SECOND}, "PING",
                 "\x01\0\0\0\0\0\x0f\x42\x40", 9);
    expect_bytes(&(Dissected){.type = PACKET_PONG, .sent_us = -2, .held_us = 7}, "PONG",
                 "\x02\xff\xff\xff\xff\xff\xff\xff\xfe\0\0\0\0\0\0\0\x07", 17);
}

static void the_packets_of_a_connection_are_as_on_the_page(void **state) {
    (void)state;
    expect_bytes(
        &(Dissected){.type = PACKET_REQUEST, .version = 1, .stage = 3, .nonce = 0x11223344},
        "REQUEST", "\x05\x01\x03\x11\x22\x33\x44\0\0\0\0", 11);
    expect_bytes(&(Dissected){.type = PACKET_ACCEPT, .nonce = 1, .token = 2, .seat = 15}, "ACCEPT",
                 "\x06\0\0\0\x01\0\0\0\x02\x0f", 10);
    expect_bytes(&(Dissected){.type = PACKET_REFUSE, .nonce = 1, .reason = 2}, "REFUSE",
                 "\x07\0\0\0\x01\x02", 6);
    expect_bytes(&(Dissected){.type = PACKET_DATA, .token = 2}, "DATA", "\x08\0\0\0\x02", 5);
    expect_bytes(&(Dissected){.type = PACKET_BYE, .token = 2}, "BYE", "\x09\0\0\0\x02", 5);
}

static void a_state_carries_a_tank(void **state) {
    (void)state;
    const Dissected got = round_trip(
        &(Dissected){.type = PACKET_STATE, .sequence = 65535, .tick = 70000, .tank = a_tank}, 24);
    assert_null(fields_difference(tank_fields, &got.tank, &a_tank));
}

static void inputs_carry_commands_and_checksums(void **state) {
    (void)state;
    Dissected sent = {.type = PACKET_INPUTS,
                      .ack = 6,
                      .first = 9,
                      .count = 2,
                      .commands[1].command = {.drive = -4, .aim = 77},
                      .checksums = {1, 0xdeadbeef}};
    const Dissected got = round_trip(&sent, 10 + 15);
    assert_int_equal(got.commands[1].tick, 10);
    assert_true(command_equal(got.commands[1].command, sent.commands[1].command));
    assert_int_equal(got.checksums[1], 0xdeadbeef);
}

static void data_from_a_client_carries_commands_and_the_view_time_of_a_shot(void **state) {
    (void)state;
    Dissected sent = {.type = PACKET_DATA,
                      .has_payload = true,
                      .head = {.sequence = 9, .has_body = true},
                      .first = 100,
                      .count = 2,
                      .commands[1] = {.command.fire = true, .view_time = {tick_time(91), 90, 93}}};
    const Dissected got = round_trip(&sent, DATA_HEAD_BYTES + (40 + 2 * 28 + 62 + 7) / 8);
    assert_int_equal(got.head.sequence, 9);
    assert_int_equal(got.commands[1].tick, 101);
    assert_int_equal(got.commands[1].view_time.when, tick_time(91));
    assert_int_equal(got.commands[1].view_time.to, 93);
}

static void the_largest_snapshot_is_840_bytes(void **state) {
    (void)state;
    Dissected sent = {.type = PACKET_DATA,
                      .from_server = true,
                      .has_payload = true,
                      .head.has_body = true,
                      .snapshot.acknowledgement = {70003, -2}};
    World *world = &sent.snapshot.world;
    *world = (World){.tick = 70000, .destroyed = 5, .pickups[5] = 600, .present = UINT16_MAX};
    for (uint8_t slot = 0; slot < MAX_PROJECTILES; slot++) {
        world->tanks[projectile_owner(slot)] = a_tank;
        world->projectiles[slot] = (Projectile){{slot, 9}, {-96, 0}, PROJECTILE_SHELL, slot, 72};
    }
    const Dissected got = round_trip(&sent, DATA_HEAD_BYTES + LARGEST_SNAPSHOT_BYTES);
    assert_int_equal(world_hash(&got.snapshot.world), world_hash(world));
    assert_int_equal(got.snapshot.acknowledgement.early, -2);

    Page page;
    page_read(&page, "docs/protocol.md");
    expect_on_page(&page, "64 projectiles, is %d bytes", LARGEST_SNAPSHOT_BYTES);
}

static void a_bad_packet_is_described(void **state) {
    (void)state;
    const struct {
        uint8_t type;
        uint16_t size;
        const char *words;
    } cases[] = {
        {PACKET_PING, 0, "an empty packet"},
        {0, 3, "a packet of 3 bytes that starts with 0, which is not a type"},
        {15, 3, "a packet of 3 bytes that starts with 15, which is not a type"},
        {PACKET_ACCEPT, 9, "an ACCEPT packet of 9 bytes, which ends before its last field"},
        {PACKET_BYE, 7, "a BYE packet of 7 bytes, whose fields end after 5"},
    };
    Dissected got = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Problem why;
        assert_false(
            dissect(&(Packet){.size = cases[i].size, .bytes = {cases[i].type}}, false, &got, &why));
        assert_string_equal(why.text, cases[i].words);
    }
}

static void the_checksum_of_an_empty_world_is_as_on_the_page(void **state) {
    (void)state;
    assert_int_equal(dissect_checksum(&(World){0}), 0x4211a50d);
    assert_int_not_equal(dissect_checksum(&(World){.random = 1}), 0x4211a50d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pings_and_pongs_are_as_on_the_page),
        cmocka_unit_test(the_packets_of_a_connection_are_as_on_the_page),
        cmocka_unit_test(a_state_carries_a_tank),
        cmocka_unit_test(inputs_carry_commands_and_checksums),
        cmocka_unit_test(data_from_a_client_carries_commands_and_the_view_time_of_a_shot),
        cmocka_unit_test(the_largest_snapshot_is_840_bytes),
        cmocka_unit_test(a_bad_packet_is_described),
        cmocka_unit_test(the_checksum_of_an_empty_world_is_as_on_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
