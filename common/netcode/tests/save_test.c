/* The land, and a save of it. */
#include "netcode/save.h"

#include "testing/expect.h"

#include <string.h>

typedef struct {
    ChunkedTerrain terrain, other;
    uint8_t bytes[SAVE_BYTES];
} Desk;

static int set_up(void **state) {
    Desk *desk = calloc(1, sizeof *desk);
    if (desk == NULL) {
        return -1;
    }
    chunked_terrain_generate(&desk->terrain, 1);
    desk->other = desk->terrain;
    *state = desk;
    return 0;
}

static int tear_down(void **state) {
    free(*state);
    return 0;
}

static void edits_may_swap_places_but_not_repeat(void **state) {
    Desk *desk = *state;
    const TerrainEdit first = {{CHUNK_SIDE, CHUNK_SIDE}, TILE};
    const TerrainEdit second = {{CHUNK_SIDE + TILE, CHUNK_SIDE}, TILE};
    chunked_terrain_apply(&desk->terrain, first);
    chunked_terrain_apply(&desk->terrain, second);
    chunked_terrain_apply(&desk->other, second);
    chunked_terrain_apply(&desk->other, first);
    assert_int_equal(memcmp(desk->terrain.cells, desk->other.cells, sizeof desk->terrain.cells), 0);
    chunked_terrain_apply(&desk->other, first);
    assert_memory_not_equal(desk->terrain.cells[0], desk->other.cells[0], CHUNK_BYTES);
    assert_memory_equal(desk->terrain.cells[2], desk->other.cells[2], CHUNK_BYTES);
}

static void a_full_player_records_fits_the_head(void **state) {
    Desk *desk = *state;
    SaveHead head = {.rules = {.map = MAP_LARGE, .score_limit = 255},
                     .player_records.count = MAX_PLAYER_RECORDS};
    for (uint8_t i = 0; i < MAX_PLAYER_RECORDS; i++) {
        head.player_records.list[i] =
            (PlayerRecord){UINT32_MAX - i, i, profile_make("fifteen letters", 1)};
    }
    save_write(desk->bytes, &head, &desk->terrain);

    SaveHead read;
    Problem problem;
    expect(save_read_head(desk->bytes, SAVE_BYTES, &read, &problem), "%s", problem.text);
    const PlayerRecord *last = &read.player_records.list[MAX_PLAYER_RECORDS - 1];
    assert_int_equal(read.rules.score_limit, 255);
    assert_int_equal(last->key, UINT32_MAX - 63);
    assert_int_equal(last->score, 63);
    assert_int_equal(last->profile.team, 1);
    assert_string_equal(last->profile.name, "fifteen letters");
    assert_memory_equal(desk->bytes + (size_t)8 * CHUNK_BYTES, desk->terrain.cells[7], CHUNK_BYTES);
}

static void one_wrong_bit_anywhere_is_refused(void **state) {
    Desk *desk = *state;
    save_write(desk->bytes, &(SaveHead){.rules.map = MAP_LARGE}, &desk->terrain);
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
        cmocka_unit_test_setup_teardown(edits_may_swap_places_but_not_repeat, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_full_player_records_fits_the_head, set_up, tear_down),
        cmocka_unit_test_setup_teardown(one_wrong_bit_anywhere_is_refused, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
