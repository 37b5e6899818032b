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
} Bench;

static Bench *open_bench(uint8_t stage) {
    Problem problem;
    Bench *bench = calloc(1, sizeof *bench);
    expect(bench != NULL, "out of memory");
    bench->router = udp_router_open(
        &(UdpRouterPlan){.scenario = &(Scenario){.stage = stage, .players = 3, .hosted = true}},
        &problem);
    bench->caller = udp_open(0, &problem);
    expect(bench->router != NULL && bench->caller != NULL, "%s", problem.text);
    bench->at = (Endpoint){
        LOOPBACK,
        (uint16_t)strtol(strrchr(udp_router_invitation(bench->router), ':') + 1, NULL, 10)};
    return bench;
}

static void close_bench(Bench *bench) {
    udp_close(bench->caller);
    udp_router_close(bench->router);
    free(bench);
}

/* Loopback keeps order, so once the answer is here the host has seen all that was sent before.
 * Nothing else may have come back. */
static HandshakePacket handshake(Bench *bench, uint64_t cookie) {
    Datagram datagram = {.other = bench->at};
    HandshakePacket answer;
    Problem problem;
    handshake_packet_write(&(HandshakePacket){.kind = LIVE_HANDSHAKE,
                                              .version = PROTOCOL_VERSION,
                                              .cookie = cookie,
                                              .match.stage = ANY_STAGE},
                           &datagram);
    const size_t size = datagram.size;
    udp_send(bench->caller, &datagram);
    for (int tries = 0; !udp_receive(bench->caller, &datagram); tries++) {
        assert_int_in_range(tries, 0, PATIENCE);
        assert_true(udp_router_work(bench->router, 0, &bench->inbox, &problem));
        udp_wait(bench->caller, MILLISECOND);
    }
    assert_int_equal(datagram.size, size);
    assert_true(handshake_packet_read(&datagram, &answer));
    return answer;
}

static void a_stranger_reaches_no_lab_code_and_is_not_answered(void **state) {
    (void)state;
    Bench *bench = open_bench(STAGE_LAG_COMPENSATION);
    const size_t sizes[] = {0, 1, 11, 100, PACKET_MAX_BYTES, DATAGRAM_MAX_BYTES};
    for (int first = 0; first <= UINT8_MAX; first++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            udp_send(bench->caller,
                     &(Datagram){bench->at,
                                 sizes[i],
                                 {(uint8_t)first, PROTOCOL_VERSION, STAGE_LAG_COMPENSATION}});
        }
        assert_int_equal(handshake(bench, 0).verdict, HANDSHAKE_CHALLENGE);
    }
    assert_int_equal(bench->inbox.count, 0);
    close_bench(bench);
}

static void a_guests_packet_comes_under_its_own_address_unless_too_long(void **state) {
    (void)state;
    Bench *bench = open_bench(STAGE_LAG_COMPENSATION);
    const HandshakePacket welcome = handshake(bench, handshake(bench, 0).cookie);
    udp_send(bench->caller, &(Datagram){bench->at, PACKET_MAX_BYTES + 1, {PACKET_DATA}});
    udp_send(bench->caller, &(Datagram){bench->at, PACKET_MAX_BYTES, {PACKET_DATA}});
    handshake(bench, welcome.cookie);
    assert_int_equal(bench->inbox.count, 1);
    assert_int_equal(bench->inbox.packets[0].size, PACKET_MAX_BYTES);
    assert_int_equal(bench->inbox.packets[0].address,
                     run_address(udp_router_info(bench->router), welcome.node));
    close_bench(bench);
}

static void before_stage_3_no_envelope_speaks_for_another_player(void **state) {
    (void)state;
    Bench *bench = open_bench(STAGE_BROADCAST);
    const HandshakePacket welcome = handshake(bench, handshake(bench, 0).cookie);
    for (uint8_t named = 0; named < 40; named++) {
        udp_send(bench->caller, &(Datagram){bench->at, 3, {LIVE_FORWARD, named, PACKET_STATE}});
    }
    handshake(bench, welcome.cookie);
    assert_int_equal(bench->inbox.count, 1);
    assert_int_equal(bench->inbox.packets[0].address, 1);
    assert_int_equal(bench->inbox.packets[0].bytes[0], PACKET_STATE);
    close_bench(bench);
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
