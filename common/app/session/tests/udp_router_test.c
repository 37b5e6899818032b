/* A host on a real socket, and what a stranger and a lying guest get from it over loopback. */
#include "app/session/udp_router.h"

#include "app/session/handshake.h"
#include "base/integers.h"
#include "net/udp/udp.h"
#include "netcode/protocol.h"
#include "testing/expect.h"

#include <string.h>

enum { LOOPBACK = 0x7F000001, PATIENCE = 5000 };

typedef struct {
    UdpRouter *router;
    Endpoint at;
    Udp *caller;
    Inbox inbox;
} Fixture;

static Fixture *open_fixture(uint8_t stage) {
    Problem problem;
    Fixture *fixture = calloc(1, sizeof *fixture);
    expect(fixture != NULL, "out of memory");
    fixture->router = udp_router_open(
        &(UdpRouterPlan){.scenario = &(Scenario){.stage = stage, .players = 3, .hosted = true}},
        &problem);
    fixture->caller = udp_open(0, &problem);
    expect(fixture->router != NULL && fixture->caller != NULL, "%s", problem.text);
    fixture->at = (Endpoint){
        LOOPBACK,
        (uint16_t)strtol(strrchr(udp_router_invitation(fixture->router), ':') + 1, NULL, 10)};
    return fixture;
}

static void close_fixture(Fixture *fixture) {
    udp_close(fixture->caller);
    udp_router_close(fixture->router);
    free(fixture);
}

/* Loopback keeps order, so once the answer is here the host has seen all that was sent before.
 * Nothing else may have come back. */
static HandshakePacket handshake(Fixture *fixture, uint64_t cookie) {
    Datagram datagram = {.other = fixture->at};
    HandshakePacket answer;
    Problem problem;
    handshake_packet_write(&(HandshakePacket){.kind = LIVE_HANDSHAKE,
                                              .version = PROTOCOL_VERSION,
                                              .cookie = cookie,
                                              .match.stage = ANY_STAGE},
                           &datagram);
    const size_t size = datagram.size;
    udp_send(fixture->caller, &datagram);
    for (int tries = 0; !udp_receive(fixture->caller, &datagram); tries++) {
        assert_int_in_range(tries, 0, PATIENCE);
        assert_true(udp_router_work(fixture->router, 0, &fixture->inbox, &problem));
        udp_wait(fixture->caller, MILLISECOND);
    }
    assert_int_equal(datagram.size, size);
    assert_true(handshake_packet_read(&datagram, &answer));
    return answer;
}

static void a_stranger_reaches_no_lab_code_and_is_not_answered(void **state) {
    (void)state;
    Fixture *fixture = open_fixture(STAGE_LAG_COMPENSATION);
    const size_t sizes[] = {0, 1, 11, 100, PACKET_MAX_BYTES, DATAGRAM_MAX_BYTES};
    for (int first = 0; first <= UINT8_MAX; first++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            udp_send(fixture->caller,
                     &(Datagram){fixture->at,
                                 sizes[i],
                                 {(uint8_t)first, PROTOCOL_VERSION, STAGE_LAG_COMPENSATION}});
        }
        assert_int_equal(handshake(fixture, 0).verdict, HANDSHAKE_CHALLENGE);
    }
    assert_int_equal(fixture->inbox.count, 0);
    close_fixture(fixture);
}

static void a_guests_packet_comes_under_its_own_address_unless_too_long(void **state) {
    (void)state;
    Fixture *fixture = open_fixture(STAGE_LAG_COMPENSATION);
    const HandshakePacket welcome = handshake(fixture, handshake(fixture, 0).cookie);
    udp_send(fixture->caller, &(Datagram){fixture->at, PACKET_MAX_BYTES + 1, {PACKET_DATA}});
    udp_send(fixture->caller, &(Datagram){fixture->at, PACKET_MAX_BYTES, {PACKET_DATA}});
    handshake(fixture, welcome.cookie);
    assert_int_equal(fixture->inbox.count, 1);
    assert_int_equal(fixture->inbox.packets[0].size, PACKET_MAX_BYTES);
    assert_int_equal(fixture->inbox.packets[0].address,
                     run_address(udp_router_info(fixture->router), welcome.node));
    close_fixture(fixture);
}

static void before_stage_3_no_envelope_speaks_for_another_player(void **state) {
    (void)state;
    Fixture *fixture = open_fixture(STAGE_BROADCAST);
    const HandshakePacket welcome = handshake(fixture, handshake(fixture, 0).cookie);
    for (uint8_t named = 0; named < 40; named++) {
        udp_send(fixture->caller, &(Datagram){fixture->at, 3, {LIVE_FORWARD, named, PACKET_STATE}});
    }
    handshake(fixture, welcome.cookie);
    assert_int_equal(fixture->inbox.count, 1);
    assert_int_equal(fixture->inbox.packets[0].address, 1);
    assert_int_equal(fixture->inbox.packets[0].bytes[0], PACKET_STATE);
    close_fixture(fixture);
}

static void a_host_has_a_join_code_unless_it_is_open(void **state) {
    (void)state;
    for (int is_open = 0; is_open <= 1; is_open++) {
        Problem problem;
        const Scenario scenario = {.stage = STAGE_PING, .players = 2};
        UdpRouter *router =
            udp_router_open(&(UdpRouterPlan){.scenario = &scenario, .is_open = is_open}, &problem);
        expect(router != NULL, "%s", problem.text);
        assert_int_equal(strstr(udp_router_invitation(router), " --code ") == NULL, is_open);
        udp_router_close(router);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stranger_reaches_no_lab_code_and_is_not_answered),
        cmocka_unit_test(a_guests_packet_comes_under_its_own_address_unless_too_long),
        cmocka_unit_test(before_stage_3_no_envelope_speaks_for_another_player),
        cmocka_unit_test(a_host_has_a_join_code_unless_it_is_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
