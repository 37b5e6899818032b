/* What stage 10's server puts in a save, with the reference's guestbook. */
#include "netcode/glue/elective.h"

#include "netcode/glue/player_key.h"
#include "netcode/transfer.h"
#include "testing/expect.h"

#include <string.h>
#include <unistd.h>

enum { KEY = 7, SCORE = 5 };

/* A player with a score leaves in this phase, and the server saves. */
static uint8_t score_saved_in(uint8_t phase) {
    static Company company;
    static Annex annex;
    static uint8_t save[SAVE_BYTES];
    void *keeper = transfer_server.create(&(PeerConfig){.match.world.rules.map = MAP_WILDS});
    company.world.tanks[0].score = SCORE;
    company.world.match.phase = phase;
    transfer_server.take_message(keeper, &company, 0, &(Message){.kind = MESSAGE_KEY, .tick = KEY});
    transfer_server.finish_tick(keeper, &company, &(Events){0}, &annex);
    transfer_server.dismiss(keeper, &company, 0);
    for (size_t block = 0; block < SAVE_BLOCKS; block++) {
        transfer_server.run_errand(keeper, &(Errand){.kind = ERRAND_SAVE, .block = (uint16_t)block},
                                   &annex.errand);
        memcpy(save + block * CHUNK_BYTES, annex.errand.bytes, CHUNK_BYTES);
    }
    transfer_server.destroy(keeper);

    SaveHead head;
    Keepsake keepsake;
    Problem problem;
    expect(save_read_head(save, SAVE_BYTES, &head, &problem), "%s", problem.text);
    assert_true(guestbook_find(&head.guestbook, KEY, &keepsake));
    return keepsake.score;
}

static void needs_the_reference(void) {
    if (access("solutions/00-warmup/mistakes", F_OK) != 0) {
        skip(); /* a students' copy has only the starter's guestbook */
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
static uint8_t visit(void *keeper, uint32_t key, uint8_t gain) {
    static Company company;
    static Annex annex;
    company =
        (Company){.world.present = players_first(1), .guests[0].profile = profile_make("Sam", 0)};
    transfer_server.take_message(keeper, &company, 0, &(Message){.kind = MESSAGE_KEY, .tick = key});
    for (int tick = 0; tick < 2; tick++) {
        annex_clear(&annex);
        transfer_server.finish_tick(keeper, &company, &(Events){0}, &annex);
    }
    const uint8_t score = company.world.tanks[0].score;
    company.world.tanks[0].score += gain;
    transfer_server.dismiss(keeper, &company, 0);
    return score;
}

static void a_record_under_a_names_key_goes_to_the_first_to_claim_it(void **state) {
    (void)state;
    needs_the_reference();
    void *keeper = transfer_server.create(&(PeerConfig){.match.world.rules.map = MAP_WILDS});
    const uint32_t first = player_key_make_private(100);
    const uint32_t second = player_key_make_private(200);
    assert_int_equal(visit(keeper, player_key_of_name("Sam"), 5), 0);
    assert_int_equal(visit(keeper, first, 2), 5);
    assert_int_equal(visit(keeper, second, 1), 0);
    assert_int_equal(visit(keeper, first, 0), 7);
    assert_int_equal(visit(keeper, second, 0), 1);
    transfer_server.destroy(keeper);
}

/* Copies the fragments from an outbox, and empties it. */
static void collect_fragments(Outbox *outbox, uint8_t *save) {
    for (uint16_t i = 0; i < outbox->count; i++) {
        Parcel parcel;
        if (parcel_read(&outbox->packets[i], &parcel) && parcel.type == PACKET_FRAGMENT) {
            memcpy(save + (size_t)parcel.fragment.index * FRAGMENT_BYTES, parcel.fragment.bytes,
                   FRAGMENT_BYTES);
        }
    }
    mailbox_clear(outbox);
}

static void a_joiner_is_not_sent_other_players_private_keys(void **state) {
    (void)state;
    needs_the_reference();
    static Company company;
    static Outbox outbox;
    static uint8_t save[SAVE_BYTES];
    void *keeper =
        transfer_server.create(&(PeerConfig){.match = {.world.rules.map = MAP_WILDS,
                                                       .snapshot_ticks = 3,
                                                       .switched_off = 1U << STAGE_BIG_WORLDS}});
    visit(keeper, KEY, 1);
    visit(keeper, player_key_make_private(100), 1);
    transfer_server.take_message(keeper, &company, 0, &(Message){.kind = MESSAGE_FETCH});
    for (int step = 0; step < FRAGMENT_COUNT; step++) {
        transfer_server.advance(keeper, &company, 0, NULL, &outbox);
        collect_fragments(&outbox, save);
    }
    transfer_server.destroy(keeper);

    SaveHead head;
    Problem problem;
    expect(save_read_head(save, SAVE_BYTES, &head, &problem), "%s", problem.text);
    assert_int_equal(head.guestbook.count, 1);
    assert_int_equal(head.guestbook.list[0].key, KEY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scores_of_a_round_that_is_won_are_not_saved),
        cmocka_unit_test(a_record_under_a_names_key_goes_to_the_first_to_claim_it),
        cmocka_unit_test(a_joiner_is_not_sent_other_players_private_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
