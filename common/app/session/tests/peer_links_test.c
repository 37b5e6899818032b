/* Where a guest of stage 11 will send, and whom it hears, with made-up addresses. Nothing is sent.
 */
#include "app/session/peer_links.h"

#include "base/integers.h"
#include "testing/expect.h"

static const Endpoint addresses[] = {{0xC0000201, 1000}, {0xC0000202, 1001}};
static const Endpoint bystander = {0xC0000263, 53};
static const Key secret = {{1, 2, 3}};

/* Tells guest 0 or 1 where the other is. */
static void list_other_at(PeerLinks *guest, Endpoint endpoint) {
    PeerList peer_list = {0};
    peer_list.entries[1 - guest->self] = (PeerListEntry){endpoint, secret};
    peer_links_update(guest, &peer_list);
}

static PeerLinks make_guest(NodeId self) {
    PeerLinks guest = {.self = self};
    list_other_at(&guest, addresses[1 - self]);
    return guest;
}

static PeerInputKind deliver(PeerLinks *to, Endpoint from, Datagram *datagram, Micros now_us) {
    NodeId sender = NO_NODE;
    datagram->other = from;
    return peer_links_receive(to, datagram, now_us, &sender);
}

/* Guest 0 challenges, and guest 1 responds. */
static Datagram get_response(PeerLinks *first, PeerLinks *second, Micros now_us) {
    Datagram datagram;
    assert_true(peer_links_challenge(first, 1, now_us, &datagram));
    assert_int_equal(deliver(second, addresses[0], &datagram, now_us), PEER_INPUT_ANSWERED);
    return datagram;
}

static void open_link(PeerLinks *first, PeerLinks *second, Micros now_us) {
    Datagram response = get_response(first, second, now_us);
    deliver(first, addresses[1], &response, now_us);
}

static bool sends_motion(PeerLinks *first, Micros now_us) {
    return peer_links_protect(first, 1, now_us, &(Datagram){.size = 1, .bytes = {PACKET_MOTION}});
}

static void motion_goes_only_to_an_address_that_keeps_responding(void **state) {
    (void)state;
    PeerLinks first = make_guest(0);
    PeerLinks second = make_guest(1);
    assert_false(sends_motion(&first, 0));
    Micros now_us = 0;
    for (; now_us < 60 * SECOND; now_us += CHALLENGE_INTERVAL_US) {
        open_link(&first, &second, now_us);
        assert_true(sends_motion(&first, now_us));
    }
    assert_false(sends_motion(&first, now_us + LINK_TIMEOUT_US));
}

static void a_host_cannot_move_an_open_link_or_reuse_a_response(void **state) {
    (void)state;
    PeerLinks first = make_guest(0);
    PeerLinks second = make_guest(1);
    open_link(&first, &second, 0);
    Datagram response = get_response(&first, &second, SECOND);
    list_other_at(&first, bystander);
    assert_false(sends_motion(&first, SECOND));
    deliver(&first, bystander, &response, SECOND);
    assert_false(sends_motion(&first, SECOND));
}

static void an_echo_server_does_not_open_a_link(void **state) {
    (void)state;
    PeerLinks first = make_guest(0);
    Datagram challenge;
    assert_true(peer_links_challenge(&first, 1, 0, &challenge));
    assert_int_equal(deliver(&first, addresses[1], &challenge, 0), PEER_INPUT_DROPPED);
    assert_false(sends_motion(&first, 0));
}

static void a_bystander_gets_few_challenges_however_the_host_changes_the_list(void **state) {
    (void)state;
    PeerLinks first = make_guest(0);
    Datagram challenge;
    int count = 0;
    for (Micros now_us = 0; now_us < 60 * SECOND; now_us += 50 * MILLISECOND) {
        list_other_at(&first, (Endpoint){bystander.host, (uint16_t)(1 + now_us / MILLISECOND)});
        count += peer_links_challenge(&first, 1, now_us, &challenge);
    }
    assert_int_in_range(count, CHALLENGE_BURST, CHALLENGE_BURST + 60 * SECOND / SLOW_CHALLENGE_US);
}

static void loopback_multicast_and_broadcast_are_not_even_challenged(void **state) {
    (void)state;
    const uint32_t hosts[] = {0x7F000001, 0, 0xE00000FB, 0xFFFFFFFF};
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        PeerLinks first = {0};
        Datagram challenge;
        list_other_at(&first, (Endpoint){hosts[i], 53});
        assert_false(peer_links_challenge(&first, 1, 0, &challenge));
    }
}

static PeerInputKind send_packet(PeerLinks *first, PeerLinks *second, uint8_t type, Micros now_us) {
    Datagram datagram = {.size = 1, .bytes = {type}};
    assert_true(peer_links_protect(first, 1, now_us, &datagram));
    return deliver(second, addresses[0], &datagram, now_us);
}

static void only_encrypted_motion_reaches_lab_code_and_not_a_flood(void **state) {
    (void)state;
    PeerLinks first = make_guest(0);
    PeerLinks second = make_guest(1);
    open_link(&first, &second, 0);
    Datagram plain = {.size = 13, .bytes = {PACKET_MOTION}};
    assert_int_equal(deliver(&second, addresses[0], &plain, 0), PEER_INPUT_DROPPED);
    assert_int_equal(send_packet(&first, &second, PACKET_DATA, 0), PEER_INPUT_DROPPED);
    int passed = 0;
    for (Micros now_us = SECOND; now_us < 2 * SECOND; now_us += MILLISECOND) {
        passed += send_packet(&first, &second, PACKET_MOTION, now_us) == PEER_INPUT_MOTION;
    }
    assert_int_in_range(passed, DIRECT_RATE, DIRECT_RATE + DIRECT_BURST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_goes_only_to_an_address_that_keeps_responding),
        cmocka_unit_test(a_host_cannot_move_an_open_link_or_reuse_a_response),
        cmocka_unit_test(an_echo_server_does_not_open_a_link),
        cmocka_unit_test(a_bystander_gets_few_challenges_however_the_host_changes_the_list),
        cmocka_unit_test(loopback_multicast_and_broadcast_are_not_even_challenged),
        cmocka_unit_test(only_encrypted_motion_reaches_lab_code_and_not_a_flood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
