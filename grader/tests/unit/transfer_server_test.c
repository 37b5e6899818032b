/* What stage 10's server puts in a save, with the reference's player records. */
#include "netcode/peer/elective.h"

#include "netcode/stages/10-big-worlds/player_key.h"
#include "netcode/stages/10-big-worlds/transfer_section.h"
#include "netcode/transfer.h"
#include "testing/expect.h"

#include <string.h>
#include <unistd.h>

enum { KEY = 7, SCORE = 5 };

/* A player with a score leaves in this phase, and the server saves. */
static uint8_t score_saved_in(uint8_t phase) {
    static ServerState server_state;
    static TransferOutput output;
    static uint8_t save[SAVE_BYTES];
    void *transfers = transfer_server.create(&(PeerConfig){.match.world.rules.map = MAP_LARGE});
    server_state.world.tanks[0].score = SCORE;
    server_state.world.match.phase = phase;
    transfer_server.take_message(transfers, &server_state, 0,
                                 &(Message){.kind = MESSAGE_KEY, .tick = KEY});
    transfer_server.finish_tick(transfers, &server_state, &(Events){0}, &output);
    transfer_server.dismiss(transfers, &server_state, 0);
    for (size_t block = 0; block < SAVE_BLOCKS; block++) {
        transfer_server.answer_request(
            transfers, &(StorageRequest){.kind = STORAGE_SAVE, .block = (uint16_t)block}, &output);
        memcpy(save + block * CHUNK_BYTES, output.storage_request.bytes, CHUNK_BYTES);
    }
    transfer_server.destroy(transfers);

    SaveHead head;
    PlayerRecord record;
    Problem problem;
    expect(save_read_head(save, SAVE_BYTES, &head, &problem), "%s", problem.text);
    assert_true(player_records_find(&head.player_records, KEY, &record));
    return record.score;
}

static void needs_the_reference(void) {
    if (access("solutions/00-warmup/mistakes", F_OK) != 0) {
        skip(); /* a students' copy has only the starter's player records */
    }
}

static void the_scores_of_a_round_that_is_won_are_not_saved(void **state) {
    (void)state;
    needs_the_reference();
    assert_int_equal(score_saved_in(PHASE_PLAY), SCORE);
    assert_int_equal(score_saved_in(PHASE_VICTORY), 0);
}

/* A player called Sam joins, gains `gain` points and leaves. Returns the score that they were given
 * back. */
static uint8_t join_and_leave(void *transfers, uint32_t key, uint8_t gain) {
    static ServerState server_state;
    static TransferOutput output;
    server_state = (ServerState){.world.present = players_first(1),
                                 .clients[0].profile = profile_make("Sam", 0)};
    transfer_server.take_message(transfers, &server_state, 0,
                                 &(Message){.kind = MESSAGE_KEY, .tick = key});
    for (int tick = 0; tick < 2; tick++) {
        transfer_output_type.clear(&output);
        transfer_server.finish_tick(transfers, &server_state, &(Events){0}, &output);
    }
    const uint8_t score = server_state.world.tanks[0].score;
    server_state.world.tanks[0].score += gain;
    transfer_server.dismiss(transfers, &server_state, 0);
    return score;
}

static void a_record_under_a_names_key_goes_to_the_first_to_claim_it(void **state) {
    (void)state;
    needs_the_reference();
    void *transfers = transfer_server.create(&(PeerConfig){.match.world.rules.map = MAP_LARGE});
    const uint32_t first = player_key_make_private(100);
    const uint32_t second = player_key_make_private(200);
    assert_int_equal(join_and_leave(transfers, player_key_of_name("Sam"), 5), 0);
    assert_int_equal(join_and_leave(transfers, first, 2), 5);
    assert_int_equal(join_and_leave(transfers, second, 1), 0);
    assert_int_equal(join_and_leave(transfers, first, 0), 7);
    assert_int_equal(join_and_leave(transfers, second, 0), 1);
    transfer_server.destroy(transfers);
}

/* Copies the fragments from an outbox, and empties it. */
static void collect_fragments(Outbox *outbox, uint8_t *save) {
    for (uint16_t i = 0; i < outbox->count; i++) {
        TransferPacket transfer_packet;
        if (transfer_packet_read(&outbox->packets[i], &transfer_packet) &&
            transfer_packet.type == PACKET_FRAGMENT) {
            memcpy(save + (size_t)transfer_packet.fragment.index * FRAGMENT_BYTES,
                   transfer_packet.fragment.bytes, FRAGMENT_BYTES);
        }
    }
    mailbox_clear(outbox);
}

static void a_joiner_is_not_sent_other_players_private_keys(void **state) {
    (void)state;
    needs_the_reference();
    static ServerState server_state;
    static Outbox outbox;
    static uint8_t save[SAVE_BYTES];
    void *transfers = transfer_server.create(
        &(PeerConfig){.match = {.world.rules.map = MAP_LARGE,
                                .snapshot_ticks = 3,
                                .demo.switched_off = 1U << STAGE_BIG_WORLDS}});
    join_and_leave(transfers, KEY, 1);
    join_and_leave(transfers, player_key_make_private(100), 1);
    transfer_server.take_message(transfers, &server_state, 0, &(Message){.kind = MESSAGE_FETCH});
    for (int step = 0; step < FRAGMENT_COUNT; step++) {
        transfer_server.advance(transfers, &server_state, 0, NULL, &outbox);
        collect_fragments(&outbox, save);
    }
    transfer_server.destroy(transfers);

    SaveHead head;
    Problem problem;
    expect(save_read_head(save, SAVE_BYTES, &head, &problem), "%s", problem.text);
    assert_int_equal(head.player_records.count, 1);
    assert_int_equal(head.player_records.list[0].key, KEY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scores_of_a_round_that_is_won_are_not_saved),
        cmocka_unit_test(a_record_under_a_names_key_goes_to_the_first_to_claim_it),
        cmocka_unit_test(a_joiner_is_not_sent_other_players_private_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
