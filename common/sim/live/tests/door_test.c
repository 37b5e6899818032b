/* Who is let in to a hub, with made-up addresses and a made-up clock. */
#include "sim/live/door.h"

#include "sim/scenario.h"
#include "testing/expect.h"

static Door door_of(uint8_t stage, uint8_t players, bool hosted) {
    const RunInfo info =
        scenario_info(&(Scenario){.stage = stage, .players = players, .hosted = hosted}, 1);
    return door_make(&info);
}

static const Knock plain_knock = {
    .kind = LIVE_KNOCK, .version = PROTOCOL_VERSION, .match.stage = ANY_STAGE};

static Knock knock_once(Door *door, uint16_t port, Knock knock, Micros now_us) {
    Datagram datagram = {.other = {1, port}};
    knock_write(&knock, &datagram);
    const size_t size = datagram.size;
    assert_true(door_answer(door, &datagram, now_us));
    assert_int_equal(datagram.size, size);
    assert_true(knock_read(&datagram, &knock));
    return knock;
}

static Knock enter(Door *door, uint16_t port, Micros now_us) {
    Knock knock = plain_knock;
    knock.cookie = knock_once(door, port, knock, now_us).cookie;
    return knock_once(door, port, knock, now_us);
}

static void only_those_who_return_their_own_cookie_are_let_in(void **state) {
    (void)state;
    Door door = door_of(STAGE_LAG_COMPENSATION, 4, true);
    Knock knock = plain_knock;
    knock.cookie = knock_once(&door, 10, knock, 0).cookie;
    assert_int_equal(door_pass(&door, (Endpoint){1, 10}, 0), NO_NODE);
    assert_int_equal(knock_once(&door, 11, knock, 0).verdict, KNOCK_PROVE_IT);
    assert_int_equal(knock_once(&door, 10, knock, 0).node, 1);
    assert_int_equal(door_pass(&door, (Endpoint){1, 10}, 0), 1);
    assert_int_equal(door_pass(&door, (Endpoint){1, 11}, 0), NO_NODE);
}

static void another_version_or_stage_is_told_what_the_hub_has(void **state) {
    (void)state;
    Door door = door_of(STAGE_PREDICTION, 4, false);
    Knock knock = plain_knock;
    knock.match.stage = STAGE_CLIENT_SERVER;
    assert_int_equal(knock_once(&door, 10, knock, 0).verdict, KNOCK_OTHER_STAGE);
    assert_int_equal(knock_once(&door, 10, knock, 0).match.stage, STAGE_PREDICTION);
    knock.version++;
    assert_int_equal(knock_once(&door, 10, knock, 0).verdict, KNOCK_OTHER_VERSION);
    assert_int_equal(knock_once(&door, 10, knock, 0).version, PROTOCOL_VERSION);
}

static void a_silent_guests_place_is_given_away_but_not_in_lockstep(void **state) {
    (void)state;
    for (uint8_t stage = STAGE_BROADCAST; stage <= STAGE_LOCKSTEP; stage++) {
        Door door = door_of(stage, 2, true);
        assert_int_equal(enter(&door, 10, 0).verdict, KNOCK_WELCOME);
        assert_int_equal(enter(&door, 11, DOOR_IDLE_US - 1).verdict, KNOCK_FULL);
        assert_int_equal(enter(&door, 11, DOOR_IDLE_US).verdict,
                         stage == STAGE_LOCKSTEP ? KNOCK_FULL : KNOCK_WELCOME);
    }
}

static void a_lockstep_hub_starts_afresh_once_all_have_gone(void **state) {
    (void)state;
    Door door = door_of(STAGE_LOCKSTEP, 2, false);
    assert_int_equal(enter(&door, 10, 0).node, 0);
    assert_int_equal(enter(&door, 11, SECOND).node, 1);
    assert_int_equal(enter(&door, 12, DOOR_IDLE_US).verdict, KNOCK_FULL);
    assert_int_equal(enter(&door, 12, DOOR_IDLE_US + SECOND).node, 0);
}

static void one_guests_flood_does_not_shut_out_another(void **state) {
    (void)state;
    Door door = door_of(STAGE_LAG_COMPENSATION, 4, false);
    enter(&door, 10, 0);
    enter(&door, 11, 0);
    int passed = 0;
    for (int i = 0; i < 10 * DOOR_BURST; i++) {
        passed += door_pass(&door, (Endpoint){1, 10}, 0) != NO_NODE;
    }
    assert_int_equal(passed, DOOR_BURST);
    assert_int_equal(door_pass(&door, (Endpoint){1, 11}, 0), 1);
}

static void a_guest_gets_the_match_and_refuses_one_that_cannot_be(void **state) {
    (void)state;
    Door door = door_of(STAGE_LOCKSTEP, 3, true);
    const Knock welcome = enter(&door, 10, 0);
    RunInfo info;
    assert_true(knock_match(&welcome, &info));
    assert_int_equal(info.match.world.seed, door.info.match.world.seed);
    assert_int_equal(info.nodes, 7);

    Knock wrong[] = {welcome, welcome, welcome, welcome, welcome, welcome};
    wrong[0].node = 0;
    wrong[1].node = 3;
    wrong[2].match.stage = STAGE_COUNT;
    wrong[3].match.players = UINT8_MAX;
    wrong[4].match.input_delay = 0;
    wrong[5].match.snapshot_ticks = 0;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        expect(!knock_match(&wrong[i], &info), "wrong welcome %zu was believed", i);
    }
}

static void a_server_keeps_its_seed(void **state) {
    (void)state;
    Door door = door_of(STAGE_CLIENT_SERVER, 2, false);
    assert_int_not_equal(door.info.match.world.seed, 0);
    assert_int_equal(enter(&door, 10, 0).match.world.seed, 0);
}

static void a_guest_who_starts_again_is_known_by_their_new_nonce(void **state) {
    (void)state;
    Door door = door_of(STAGE_MESH, 4, false);
    const NodeId node = enter(&door, 10, 0).node;
    Knock knock = plain_knock;
    knock.nonce = 77;
    knock.cookie = knock_once(&door, 10, knock, 1).cookie;
    assert_int_equal(knock_once(&door, 10, knock, 1).node, node);
    assert_int_equal(door.guests[node].nonce, 77);
}

static bool leave(Door *door, uint16_t port, uint64_t cookie, Micros now_us) {
    Datagram datagram = {.other = {1, port}};
    knock_write(&(Knock){.kind = LIVE_LEAVE, .cookie = cookie}, &datagram);
    return door_take_leave(door, &datagram, now_us);
}

static void a_place_is_free_as_soon_as_its_guest_leaves_and_is_the_last_to_be_used(void **state) {
    (void)state;
    Door door = door_of(STAGE_LAG_COMPENSATION, MAX_PLAYERS, false);
    for (uint16_t i = 0; i < 3 * MAX_PLAYERS; i++) {
        const Knock welcome = enter(&door, i, i);
        assert_int_equal(welcome.verdict, KNOCK_WELCOME);
        assert_int_equal(welcome.node, i % MAX_PLAYERS);
        assert_false(leave(&door, i, welcome.cookie + 1, i));
        assert_int_equal(door_pass(&door, (Endpoint){1, i}, i), welcome.node);
        assert_true(leave(&door, i, welcome.cookie, i));
        assert_int_equal(door_pass(&door, (Endpoint){1, i}, i), NO_NODE);
    }
}

static void nobody_takes_over_from_a_guest_who_leaves_lockstep(void **state) {
    (void)state;
    Door door = door_of(STAGE_LOCKSTEP, 2, true);
    assert_true(leave(&door, 10, enter(&door, 10, 0).cookie, 0));
    assert_int_equal(enter(&door, 11, 0).verdict, KNOCK_FULL);
}

static void a_stranger_is_refused_in_words_that_its_revision_knows(void **state) {
    (void)state;
    const uint8_t verdicts[] = {
        [0] = KNOCK_OTHER_VERSION, [1] = KNOCK_OTHER_VERSION, [KNOCK_REVISION] = KNOCK_NEEDS_CODE};
    for (size_t revision = 0; revision < COUNT_OF(verdicts); revision++) {
        Knock knock = plain_knock;
        Datagram datagram;
        knock.revision = (uint8_t)revision;
        knock_write(&knock, &datagram);
        assert_true(door_refuse(&datagram));
        assert_true(knock_read(&datagram, &knock));
        assert_int_equal(knock.verdict, verdicts[revision]);
        assert_int_equal(knock.cookie, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_those_who_return_their_own_cookie_are_let_in),
        cmocka_unit_test(another_version_or_stage_is_told_what_the_hub_has),
        cmocka_unit_test(a_silent_guests_place_is_given_away_but_not_in_lockstep),
        cmocka_unit_test(a_lockstep_hub_starts_afresh_once_all_have_gone),
        cmocka_unit_test(one_guests_flood_does_not_shut_out_another),
        cmocka_unit_test(a_guest_gets_the_match_and_refuses_one_that_cannot_be),
        cmocka_unit_test(a_server_keeps_its_seed),
        cmocka_unit_test(a_guest_who_starts_again_is_known_by_their_new_nonce),
        cmocka_unit_test(a_place_is_free_as_soon_as_its_guest_leaves_and_is_the_last_to_be_used),
        cmocka_unit_test(nobody_takes_over_from_a_guest_who_leaves_lockstep),
        cmocka_unit_test(a_stranger_is_refused_in_words_that_its_revision_knows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
