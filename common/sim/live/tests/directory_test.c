/* What a hub tells its guests of each other, with made-up addresses. Nothing is sent. */
#include "sim/live/directory.h"

#include "netcode/protocol.h"
#include "testing/expect.h"

static const Endpoint far = {0xC0000201, 1000};
static const Endpoint also_far = {0xC0000202, 1001};
static const Endpoint on_the_hub = {0x7F000001, 1002};
static const Endpoint relayed = {0, 3};

enum { NONCE = 77 };

static Directory list_for_guest_0(uint32_t nonce) {
    const Endpoint guests[] = {far, also_far, on_the_hub, relayed};
    Door door = {0};
    for (NodeId node = 0; node < 4; node++) {
        door.guests[node] = (DoorGuest){.is_taken = true, .endpoint = guests[node], .nonce = NONCE};
    }
    Datagram datagram;
    directory_write(&door, 0, 0, &datagram);
    assert_true(endpoint_equal(datagram.other, far));
    Directory directory = {0};
    assert_int_equal(directory_read(&directory, &datagram, nonce), nonce == NONCE);
    return directory;
}

static NodeId pass(Directory *directory, Endpoint from, uint8_t type, Micros now_us) {
    return directory_pass(directory, &(Datagram){.other = from, .size = 1, .bytes = {type}},
                          now_us);
}

static void only_guests_that_can_be_reached_are_listed(void **state) {
    (void)state;
    const Directory directory = list_for_guest_0(NONCE);
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        assert_int_equal(directory.entries[node].endpoint.port, node == 1 ? also_far.port : 0);
    }
    assert_int_equal(list_for_guest_0(NONCE + 1).entries[1].endpoint.port, 0);
}

static void only_motion_from_a_listed_guest_passes_and_not_a_flood(void **state) {
    (void)state;
    Directory directory = list_for_guest_0(NONCE);
    assert_int_equal(pass(&directory, also_far, PACKET_DATA, SECOND), NO_NODE);
    assert_int_equal(pass(&directory, on_the_hub, PACKET_MOTION, SECOND), NO_NODE);
    int passed = 0;
    for (Micros now_us = SECOND; now_us < 2 * SECOND; now_us += MILLISECOND) {
        passed += pass(&directory, also_far, PACKET_MOTION, now_us) == 1;
    }
    assert_int_in_range(passed, 120, 135);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_guests_that_can_be_reached_are_listed),
        cmocka_unit_test(only_motion_from_a_listed_guest_passes_and_not_a_flood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
