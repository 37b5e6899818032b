/* What the simulator and a peer say to each other comes out as it went in. */
#include "sim/peer_codec.h"

#include "base/integers.h"
#include "sim/dissect.h"
#include "testing/example.h"

static const Tank a_tank = {{-5, 70000}, {-300, 21}, 3000, 1025, .health = 200, .score = 9};
static const Command a_shot = {.drive = -4, .aim = 4095, .weapon = WEAPON_RAILGUN, .fire = true};

typedef struct {
    uint8_t bytes[PEER_CODEC_MAX_BYTES];
    BitWriter writer;
    BitReader reader;
    PeerInput input, input_read;
    PeerOutput output, output_read;
} Scene;

static int set_up(void **state) {
    *state = calloc(1, sizeof(Scene));
    return *state != NULL ? 0 : -1;
}

static int tear_down(void **state) {
    free(*state);
    return 0;
}

static Codec writing(Scene *scene) {
    scene->writer = bits_writer(scene->bytes, sizeof scene->bytes);
    return (Codec){.writer = &scene->writer};
}

static Codec reading(Scene *scene, size_t bytes_short) {
    assert_false(scene->writer.failed);
    scene->reader = bits_reader(scene->bytes, bits_size(&scene->writer) - bytes_short);
    return (Codec){.reader = &scene->reader};
}

static void fill_mailbox(Mailbox *mailbox) {
    uint8_t bytes[PACKET_MAX_BYTES];
    for (int i = 0; i < MAILBOX_PACKETS; i++) {
        memset(bytes, i, sizeof bytes);
        mailbox_add(mailbox, (Address)(5000 + i), i * SECOND, bytes, sizeof bytes);
    }
}

/* Puts something in each list of an output. */
static void fill_output(PeerOutput *output) {
    output->view = (View){.self = 15,
                          .shown = 0x8000,
                          .tanks[15] = {-7, a_tank},
                          .projectile_count = 1,
                          .projectiles = {{99, 3, {.position = {1, 2}, .fuse = 40}}}};
    messages_add(&output->game_events, &(Message){.kind = MESSAGE_CHAT, .text = "hello"});
    output->peer_status = (PeerStatus){.ping = {true, 80000, 900},
                                       .seated = 0x4,
                                       .occupants[2] = 5002,
                                       .roster = {0x4, {[2] = {"fifteen letters", 1}}}};
    output->journal = (Journal){
        .tick_count = 1,
        .ticks = {{7,
                   {.present = 0x2, .commands[1] = a_shot, .hitters = 0x2, .victims[1] = 9},
                   UINT64_MAX,
                   a_tank}},
        .issued_count = 1,
        .issued = {{8, a_shot, {123456, 6, 9}}},
        .predicted_state_count = 1,
        .predicted_states = {{8, 2, {10, 20}, {30, 40}, 50}},
        .report_count = 1,
        .reports = {{5002, {65535, true}}},
    };
    mailbox_add(&output->outbox, 5002, 0, (const uint8_t *)"abc", 3);
}

static void a_config_is_read_back(void **state) {
    Scene *scene = *state;
    PeerConfig sent = {
        .match = {.stage = 8, .players = 16, .snapshot_ticks = 3, .demo.view_ahead_us = -50000},
        .role = ROLE_HOST,
        .self = 5000,
        .first_sequence = 65535,
        .seed = UINT64_MAX - 1};
    Micros now_us = 20000 * SECOND;
    peer_codec_config(writing(scene), &sent, &now_us);
    PeerConfig got = {0};
    now_us = 0;
    peer_codec_config(reading(scene, 0), &got, &now_us);
    assert_true(bits_finished(&scene->reader));
    assert_int_equal(now_us, 20000 * SECOND);
    assert_int_equal(got.match.players, 16);
    assert_int_equal(got.match.demo.view_ahead_us, -50000);
    assert_int_equal(got.role, ROLE_HOST);
    assert_int_equal(got.first_sequence, 65535);
    assert_int_equal(got.seed, sent.seed);
}

static void a_match_that_cannot_be_is_refused(void **state) {
    Scene *scene = *state;
    MatchConfig bad[] = {{.stage = STAGE_COUNT, .snapshot_ticks = 3},
                         {.players = MAX_PLAYERS + 1, .snapshot_ticks = 3},
                         {.snapshot_ticks = 0}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        peer_codec_match(writing(scene), &bad[i]);
        assert_true(scene->writer.failed);
    }
}

static void an_input_with_a_full_inbox_is_read_back(void **state) {
    Scene *scene = *state;
    scene->input.controls = (Controls){.keys = a_shot, .leave = true, .chat = "hi", .name = "Ada"};
    fill_mailbox(&scene->input.inbox);
    peer_codec_input(writing(scene), &scene->input);
    peer_codec_input(reading(scene, 0), &scene->input_read);
    const PeerInput *got = &scene->input_read;
    assert_true(bits_finished(&scene->reader));
    assert_true(command_equal(got->controls.keys, a_shot) && got->controls.leave);
    assert_string_equal(got->controls.chat, "hi");
    assert_string_equal(got->controls.name, "Ada");
    assert_memory_equal(&got->inbox, &scene->input.inbox, sizeof got->inbox);
}

static void an_output_is_read_back_with_values_too_wide_for_the_wire(void **state) {
    Scene *scene = *state;
    fill_output(&scene->output);
    peer_codec_output(writing(scene), &scene->output);
    peer_codec_output(reading(scene, 0), &scene->output_read);
    const PeerOutput *got = &scene->output_read;
    assert_true(bits_finished(&scene->reader));
    assert_int_equal(got->view.tanks[15].when, -7);
    assert_null(fields_difference(tank_fields, &got->view.tanks[15].tank, &a_tank));
    assert_int_equal(got->view.projectiles[0].projectile.fuse, 40);
    assert_string_equal(got->game_events.list[0].text, "hello");
    assert_int_equal(got->peer_status.occupants[2], 5002);
    assert_string_equal(got->peer_status.roster.profiles[2].name, "fifteen letters");
    assert_int_equal(got->journal.ticks[0].world, UINT64_MAX);
    assert_int_equal(tick_input_victim(&got->journal.ticks[0].input, 1), 9);
    assert_null(fields_difference(tank_fields, &got->journal.ticks[0].own, &a_tank));
    assert_int_equal(got->journal.issued[0].view_time.when, 123456);
    assert_int_equal(got->journal.predicted_states[0].position.y, 40);
    assert_int_equal(got->journal.reports[0].report.sequence, 65535);
    assert_memory_equal(got->outbox.packets[0].bytes, "abc", 3);
}

static void every_truncation_of_an_output_fails(void **state) {
    Scene *scene = *state;
    fill_output(&scene->output);
    peer_codec_output(writing(scene), &scene->output);
    for (size_t missing = 1; missing <= bits_size(&scene->writer); missing++) {
        peer_codec_output(reading(scene, missing), &scene->output_read);
        assert_false(bits_ok(&scene->reader));
    }
}

static void a_count_past_its_array_is_not_written(void **state) {
    Scene *scene = *state;
    scene->output.journal.tick_count = MAX_TICKS_PER_STEP + 1;
    peer_codec_output(writing(scene), &scene->output);
    assert_true(scene->writer.failed);
}

static void a_time_that_is_read_is_safe_to_add(void **state) {
    Scene *scene = *state;
    scene->input.now_us = INT64_MAX;
    peer_codec_input(writing(scene), &scene->input);
    peer_codec_input(reading(scene, 0), &scene->input_read);
    assert_int_in_range(scene->input_read.now_us, 20000 * SECOND, INT64_MAX / 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(a_config_is_read_back),
        STORY(a_match_that_cannot_be_is_refused),
        STORY(an_input_with_a_full_inbox_is_read_back),
        STORY(an_output_is_read_back_with_values_too_wide_for_the_wire),
        STORY(every_truncation_of_an_output_fails),
        STORY(a_count_past_its_array_is_not_written),
        STORY(a_time_that_is_read_is_safe_to_add),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
