/* Profiles, the messages that tell of them, and the room that those take in a payload. */
#include "netcode/roster.h"

#include "base/integers.h"
#include "netcode/payload.h"
#include "testing/expect.h"

static void a_long_name_is_cut_between_two_characters(void **state) {
    (void)state;
    const struct {
        const char *given, *kept;
    } names[] = {
        {"", ""},
        {"fifteen letters", "fifteen letters"},
        {"sixteen letters!", "sixteen letters"},
        {"thirteen and \xc3\xa9!", "thirteen and \xc3\xa9"},
        {"fourteen, and \xc3\xa9", "fourteen, and "},
        {"twelve, and \xf0\x9f\x98\x80", "twelve, and "},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Profile profile = profile_make(names[i].given, 1);
        assert_string_equal(profile.name, names[i].kept);
        assert_int_equal(profile.team, 1);
    }
}

static void profiles_differ_by_name_or_team(void **state) {
    (void)state;
    const Profile ada = {"Ada", 0};
    assert_true(profile_equal(&ada, &(Profile){"Ada\0left over", 0}));
    assert_false(profile_equal(&ada, &(Profile){"Adam", 0}));
    assert_false(profile_equal(&ada, &(Profile){"Ada", 1}));
}

static void a_player_is_listed_and_taken_off(void **state) {
    (void)state;
    const Profile ada = {"Ada", 1};
    Roster roster = {0};
    roster_set(&roster, 0, &ada);
    roster_set(&roster, 15, &ada);
    roster_set(&roster, 0, NULL);
    assert_int_equal(roster.listed, 0x8000);
    assert_ptr_equal(roster_find(&roster, 15), &roster.profiles[15]);
    assert_null(roster_find(&roster, 0));
    assert_null(roster_find(&roster, NO_PLAYER));
}

static void messages_carry_a_profile_and_a_departure_to_another_roster(void **state) {
    (void)state;
    const Profile profile = {"fifteen letters", 1};
    Roster server = {0};
    Roster client = {0};
    roster_set(&server, 3, &profile);
    const Message joined = roster_message(&server, 3, 65535);
    assert_int_equal(joined.kind, MESSAGE_PROFILE);
    assert_int_equal(joined.id, 65535);
    roster_apply(&client, &joined);
    assert_int_equal(client.listed, server.listed);
    assert_true(profile_equal(&client.profiles[3], &profile));

    roster_set(&server, 3, NULL);
    const Message left = roster_message(&server, 3, 7);
    assert_int_equal(left.kind, MESSAGE_DEPARTURE);
    roster_apply(&client, &left);
    assert_int_equal(client.listed, 0);
}

static void a_name_that_is_too_long_is_cut_as_it_is_applied(void **state) {
    (void)state;
    Roster roster = {0};
    roster_apply(&roster,
                 &(Message){.kind = MESSAGE_PROFILE, .text = "far more than fifteen letters"});
    assert_string_equal(roster.profiles[0].name, "far more than f");
}

static void only_two_kinds_of_message_concern_the_roster(void **state) {
    (void)state;
    for (uint8_t kind = 0; kind < 16; kind++) {
        assert_int_equal(roster_concerns(&(Message){.kind = kind}),
                         kind == MESSAGE_PROFILE || kind == MESSAGE_DEPARTURE);
    }
}

static void message_writer_takes_what_fits_to_the_bit(void **state) {
    (void)state;
    const Message small = {.kind = MESSAGE_KILL};
    const Message large = {.kind = MESSAGE_CHAT, .text = "hi"};
    Messages messages = {0};
    MessageWriter message_writer = {&messages, message_bits(&large) + message_bits(&small)};
    assert_true(message_writer_add(&message_writer, &large));
    assert_false(message_writer_add(&message_writer, &large));
    assert_true(message_writer_add(&message_writer, &small));
    assert_int_equal(message_writer.room_bits, 0);
    assert_int_equal(messages.count, 2);
    assert_int_equal(messages.list[1].kind, MESSAGE_KILL);
}

static void message_writer_with_a_full_list_keeps_its_room(void **state) {
    (void)state;
    Messages messages = {.count = MAX_MESSAGES};
    MessageWriter message_writer = {&messages, PAYLOAD_MESSAGE_BITS};
    assert_false(message_writer_add(&message_writer, &(Message){.kind = MESSAGE_KILL}));
    assert_int_equal(message_writer.room_bits, PAYLOAD_MESSAGE_BITS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_name_is_cut_between_two_characters),
        cmocka_unit_test(profiles_differ_by_name_or_team),
        cmocka_unit_test(a_player_is_listed_and_taken_off),
        cmocka_unit_test(messages_carry_a_profile_and_a_departure_to_another_roster),
        cmocka_unit_test(a_name_that_is_too_long_is_cut_as_it_is_applied),
        cmocka_unit_test(only_two_kinds_of_message_concern_the_roster),
        cmocka_unit_test(message_writer_takes_what_fits_to_the_bit),
        cmocka_unit_test(message_writer_with_a_full_list_keeps_its_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
