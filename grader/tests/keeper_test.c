/* What stage 10's server puts in a save, with the reference's guestbook. */
#include "netcode/glue/elective.h"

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

static void the_scores_of_a_round_that_is_won_are_not_saved(void **state) {
    (void)state;
    if (access("solutions/00-warmup/mistakes", F_OK) != 0) {
        skip(); /* a students' copy has only the starter's guestbook */
    }
    assert_int_equal(score_saved_in(PHASE_PLAY), SCORE);
    assert_int_equal(score_saved_in(PHASE_VICTORY), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scores_of_a_round_that_is_won_are_not_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
