/* The land, and a save of it. */
#include "netcode/save.h"

#include "testing/expect.h"

#include <string.h>

typedef struct {
    Land land, other;
    uint8_t bytes[SAVE_BYTES];
} Desk;

static int set_up(void **state) {
    Desk *desk = calloc(1, sizeof *desk);
    if (desk == NULL) {
        return -1;
    }
    land_grow(&desk->land, 1);
    desk->other = desk->land;
    *state = desk;
    return 0;
}

static int tear_down(void **state) {
    free(*state);
    return 0;
}

static void scars_may_swap_places_but_not_repeat(void **state) {
    Desk *desk = *state;
    const Scar first = {{CHUNK_SIDE, CHUNK_SIDE}, TILE};
    const Scar second = {{CHUNK_SIDE + TILE, CHUNK_SIDE}, TILE};
    land_scar(&desk->land, first);
    land_scar(&desk->land, second);
    land_scar(&desk->other, second);
    land_scar(&desk->other, first);
    assert_int_equal(memcmp(desk->land.cells, desk->other.cells, sizeof desk->land.cells), 0);
    land_scar(&desk->other, first);
    assert_memory_not_equal(desk->land.cells[0], desk->other.cells[0], CHUNK_BYTES);
    assert_memory_equal(desk->land.cells[2], desk->other.cells[2], CHUNK_BYTES);
}

static void a_full_guestbook_fits_the_head(void **state) {
    Desk *desk = *state;
    SaveHead head = {.rules = {.map = MAP_WILDS, .score_limit = 255},
                     .guestbook.count = GUESTBOOK_PLAYERS};
    for (uint8_t i = 0; i < GUESTBOOK_PLAYERS; i++) {
        head.guestbook.list[i] = (Keepsake){UINT32_MAX - i, i, profile_make("fifteen letters", 1)};
    }
    save_write(desk->bytes, &head, &desk->land);

    SaveHead read;
    Problem problem;
    expect(save_read_head(desk->bytes, SAVE_BYTES, &read, &problem), "%s", problem.text);
    const Keepsake *last = &read.guestbook.list[GUESTBOOK_PLAYERS - 1];
    assert_int_equal(read.rules.score_limit, 255);
    assert_int_equal(last->key, UINT32_MAX - 63);
    assert_int_equal(last->score, 63);
    assert_int_equal(last->profile.team, 1);
    assert_string_equal(last->profile.name, "fifteen letters");
    assert_memory_equal(desk->bytes + (size_t)8 * CHUNK_BYTES, desk->land.cells[7], CHUNK_BYTES);
}

static void one_wrong_bit_anywhere_is_refused(void **state) {
    Desk *desk = *state;
    save_write(desk->bytes, &(SaveHead){.rules.map = MAP_WILDS}, &desk->land);
    const struct {
        size_t at;
        const char *words;
    } cases[] = {
        {0, "not a netlab save"}, {12, "has format 3"},         {13, "damaged"},
        {21, "damaged"},          {CHUNK_BYTES - 1, "damaged"}, {SAVE_BYTES - 1, "damaged"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        SaveHead head;
        Problem problem;
        desk->bytes[cases[i].at] ^= 2;
        assert_false(save_read_head(desk->bytes, SAVE_BYTES, &head, &problem));
        assert_non_null(strstr(problem.text, cases[i].words));
        desk->bytes[cases[i].at] ^= 2;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(scars_may_swap_places_but_not_repeat, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_full_guestbook_fits_the_head, set_up, tear_down),
        cmocka_unit_test_setup_teardown(one_wrong_bit_anywhere_is_refused, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
