/* The relay's rules, with made-up addresses and a made-up clock. No socket is opened. */
#include "net/udp/relay.h"

#include "base/random.h"
#include "net/udp/guess_limit.h"
#include "testing/expect.h"

#include <string.h>

typedef struct {
    Endpoint at;
    uint64_t ticket;
    RoomCode code;
    uint8_t verdict;
} Caller;

static const RoomCode new_room = {""};

static RelayControl ask(Relay *relay, Endpoint from, RelayControl note, Micros now_us) {
    Datagram in = {.other = from};
    Datagram out;
    relay_note_write(&note, &in);
    assert_true(relay_handle(relay, &in, now_us, &out));
    assert_true(endpoint_equal(out.other, from) && out.size <= in.size);
    assert_true(relay_note_read(&out, &note));
    return note;
}

static Caller call(Relay *relay, Endpoint from, RoomCode code, Micros now_us) {
    RelayControl note = {.kind = RELAY_ASK, .version = RELAY_VERSION, .nonce = 7, .code = code};
    note.proof = ask(relay, from, note, now_us).proof;
    const RelayControl told = ask(relay, from, note, now_us);
    return (Caller){from, told.proof, told.code, told.verdict};
}

/* Returns the port that it was passed on to, or 0. */
static uint16_t post(Relay *relay, Caller from, uint8_t member, size_t size, Micros now_us) {
    static const uint8_t contents[RELAY_DATA_MAX_BYTES] = {1, 2, 3};
    Datagram in = {.other = from.at};
    Datagram out;
    RelayData relay_data;
    relay_data_write(&(RelayData){from.ticket, member, contents, size}, &in);
    if (!relay_handle(relay, &in, now_us, &out)) {
        return 0;
    }
    expect(relay_data_read(&out, &relay_data) && relay_data.size == size,
           "the data packet changed its size");
    assert_memory_equal(relay_data.contents, contents, size);
    return out.other.port;
}

static int make_relay(void **state) {
    *state = relay_create();
    return *state == NULL;
}

static int end_relay(void **state) {
    relay_destroy(*state);
    return 0;
}

static void packets_pass_only_between_a_host_and_its_own_guests(void **state) {
    const Caller host = call(*state, (Endpoint){1, 10}, new_room, 0);
    const Caller rival = call(*state, (Endpoint){2, 20}, new_room, 0);
    const Caller guest = call(*state, (Endpoint){3, 30}, host.code, 0);
    assert_int_equal(call(*state, (Endpoint){4, 40}, host.code, 0).verdict, RELAY_WELCOME);
    assert_int_equal(post(*state, guest, ROOM_HOST, RELAY_DATA_MAX_BYTES, 0), 10);
    assert_int_equal(post(*state, host, 1, 3, 0), 30);
    assert_int_equal(post(*state, host, 2, 3, 0), 40);
    assert_int_equal(post(*state, guest, 2, 3, 0), 0);
    assert_int_equal(post(*state, rival, 1, 3, 0), 0);
    assert_int_equal(post(*state, host, UINT8_MAX, 3, 0), 0);
}

static void a_ticket_works_only_whole_and_from_its_own_endpoint(void **state) {
    const Caller host = call(*state, (Endpoint){1, 10}, new_room, 0);
    const Caller guest = call(*state, (Endpoint){3, 30}, host.code, 0);
    assert_int_equal(post(*state, (Caller){{3, 31}, .ticket = guest.ticket}, ROOM_HOST, 3, 0), 0);
    for (int bit = 0; bit < 64; bit++) {
        const Caller forger = {guest.at, .ticket = guest.ticket ^ UINT64_C(1) << bit};
        assert_int_equal(post(*state, forger, ROOM_HOST, 3, 0), 0);
    }
}

static void nothing_is_made_for_an_address_that_is_not_proved(void **state) {
    RelayControl note = {.kind = RELAY_ASK, .version = RELAY_VERSION};
    note.proof = ask(*state, (Endpoint){1, 10}, note, 0).proof;
    assert_int_equal(ask(*state, (Endpoint){2, 10}, note, 0).verdict, RELAY_PROVE_IT);
    note.version++;
    assert_int_equal(ask(*state, (Endpoint){1, 10}, note, 0).verdict, RELAY_OTHER_VERSION);
    assert_int_equal(relay_counts(*state).rooms_made, 0);
}

static void asking_twice_gives_the_same_place(void **state) {
    const Caller host = call(*state, (Endpoint){1, 10}, new_room, 0);
    assert_int_equal(call(*state, host.at, new_room, SECOND).ticket, host.ticket);
    const Caller guest = call(*state, (Endpoint){3, 30}, host.code, SECOND);
    assert_int_equal(call(*state, guest.at, host.code, SECOND).ticket, guest.ticket);
}

static void rooms_and_members_are_limited(void **state) {
    Caller host = {0};
    for (uint16_t room = 0; room < RELAY_MAX_ROOMS; room++) {
        if (room == RELAY_ROOMS_AN_ADDRESS) {
            assert_int_equal(call(*state, (Endpoint){0, 9999}, new_room, 0).verdict,
                             RELAY_NO_MORE_ROOMS);
        }
        host = call(*state, (Endpoint){room / RELAY_ROOMS_AN_ADDRESS, room}, new_room, 0);
        assert_int_equal(host.verdict, RELAY_WELCOME);
    }
    assert_int_equal(call(*state, (Endpoint){99, 1}, new_room, 0).verdict, RELAY_NO_MORE_ROOMS);
    for (uint16_t guest = 1; guest <= ROOM_MEMBERS; guest++) {
        assert_int_equal(call(*state, (Endpoint){99, guest}, host.code, 0).verdict,
                         guest < ROOM_MEMBERS ? RELAY_WELCOME : RELAY_ROOM_FULL);
    }
    assert_int_equal(call(*state, (Endpoint){99, 1}, new_room, RELAY_IDLE_US).verdict,
                     RELAY_WELCOME);
}

static void guessing_is_cut_off_and_then_allowed_slowly(void **state) {
    const Caller host = call(*state, (Endpoint){1, 10}, new_room, 0);
    RoomCode wrong = host.code;
    wrong.text[0] = wrong.text[0] == 'B' ? 'C' : 'B';
    for (uint16_t guess = 0; guess < GUESS_BURST; guess++) {
        assert_int_equal(call(*state, (Endpoint){2, guess}, wrong, 0).verdict, RELAY_NO_SUCH_ROOM);
    }
    assert_int_equal(call(*state, (Endpoint){2, 99}, host.code, GUESS_INTERVAL_US - 1).verdict,
                     RELAY_TOO_MANY_GUESSES);
    assert_int_equal(call(*state, (Endpoint){2, 99}, host.code, GUESS_INTERVAL_US).verdict,
                     RELAY_WELCOME);
}

static void a_flood_is_held_to_the_rate(void **state) {
    enum { SIZE = 1000 - PACKET_OVERHEAD_BYTES - RELAY_DATA_HEAD_BYTES };
    const Caller host = call(*state, (Endpoint){1, 10}, new_room, 0);
    const Caller guest = call(*state, (Endpoint){3, 30}, host.code, 0);
    int passed = 0;
    for (Micros now_us = 0; now_us <= SECOND; now_us += 100) {
        passed += post(*state, guest, ROOM_HOST, SIZE, now_us) != 0;
    }
    assert_int_equal(passed * 1000, RELAY_GUEST_RATE + RELAY_GUEST_RATE / 4);
}

static void a_room_lasts_while_its_host_speaks(void **state) {
    const Caller host = call(*state, (Endpoint){1, 10}, new_room, 0);
    assert_int_equal(post(*state, host, 0, 0, RELAY_IDLE_US - 1), 10);
    const Caller guest = call(*state, (Endpoint){3, 30}, host.code, RELAY_IDLE_US + SECOND);
    assert_int_equal(guest.verdict, RELAY_WELCOME);
    assert_int_equal(post(*state, guest, 0, 0, 2 * RELAY_IDLE_US), 0);
    assert_int_equal(call(*state, (Endpoint){4, 40}, host.code, 2 * RELAY_IDLE_US).verdict,
                     RELAY_NO_SUCH_ROOM);
}

static void garbage_goes_nowhere_and_gets_no_more_than_it_sent(void **state) {
    Random random = random_stream(1, 0);
    int answered = 0;
    call(*state, (Endpoint){1, 10}, new_room, 0);
    for (int i = 0; i < 20000; i++) {
        Datagram in = {.other = {5, 50}, .size = (size_t)random_between(&random, 0, 30)};
        Datagram out;
        for (size_t at = 0; at < in.size; at++) {
            in.bytes[at] =
                random_chance(&random, 50 * CHANCE_PERCENT) ? 0 : (uint8_t)random_u32(&random);
        }
        in.bytes[0] = (uint8_t)(RELAY_ASK + i % 4);
        if (relay_handle(*state, &in, 0, &out)) {
            assert_true(endpoint_equal(out.other, in.other) && out.size <= in.size);
            answered++;
        }
    }
    assert_true(answered > 0);
    assert_int_equal(relay_counts(*state).rooms_made, 1);
}

static void a_code_is_read_as_people_type_it(void **state) {
    (void)state;
    RoomCode code;
    Problem problem;
    assert_true(code_read(" bcd-34 6 ", &code, &problem));
    assert_string_equal(code.text, "BCD346");
    assert_false(code_read("BCD34", &code, &problem));
    assert_false(code_read("BCD3467", &code, &problem));
    assert_false(code_read("BCD34O", &code, &problem));
    assert_false(code_read("", &code, &problem));
}

static void a_member_who_leaves_frees_their_place_and_a_host_closes_the_room(void **state) {
    const Caller host = call(*state, (Endpoint){1, 10}, new_room, 0);
    for (uint16_t port = 100; port < 100 + 2 * ROOM_MEMBERS; port++) {
        const Caller guest = call(*state, (Endpoint){3, port}, host.code, 0);
        assert_int_equal(guest.verdict, RELAY_WELCOME);
        assert_int_equal(post(*state, guest, ROOM_LEAVE, 0, 0), 0);
    }
    post(*state, (Caller){.at = {9, 10}, .ticket = host.ticket}, ROOM_LEAVE, 0, 0);
    assert_int_equal(call(*state, (Endpoint){3, 30}, host.code, 0).verdict, RELAY_WELCOME);
    post(*state, host, ROOM_LEAVE, 0, 0);
    assert_int_equal(call(*state, (Endpoint){3, 31}, host.code, 0).verdict, RELAY_NO_SUCH_ROOM);
}

#define WITH_RELAY(test) cmocka_unit_test_setup_teardown(test, make_relay, end_relay)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_RELAY(packets_pass_only_between_a_host_and_its_own_guests),
        WITH_RELAY(a_ticket_works_only_whole_and_from_its_own_endpoint),
        WITH_RELAY(nothing_is_made_for_an_address_that_is_not_proved),
        WITH_RELAY(asking_twice_gives_the_same_place),
        WITH_RELAY(rooms_and_members_are_limited),
        WITH_RELAY(guessing_is_cut_off_and_then_allowed_slowly),
        WITH_RELAY(a_flood_is_held_to_the_rate),
        WITH_RELAY(a_room_lasts_while_its_host_speaks),
        WITH_RELAY(a_member_who_leaves_frees_their_place_and_a_host_closes_the_room),
        WITH_RELAY(garbage_goes_nowhere_and_gets_no_more_than_it_sent),
        cmocka_unit_test(a_code_is_read_as_people_type_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
