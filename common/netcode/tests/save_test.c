/* The terrain, and a save of it. */
#include "netcode/save.h"

#include "testing/expect.h"

#include <string.h>

typedef struct {
    ChunkedTerrain terrain, other;
    uint8_t bytes[SAVE_BYTES];
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = calloc(1, sizeof *fixture);
    if (fixture == NULL) {
        return -1;
    }
    chunked_terrain_generate(&fixture->terrain, 1);
    fixture->other = fixture->terrain;
    *state = fixture;
    return 0;
}

static int tear_down(void **state) {
    free(*state);
    return 0;
}

static void edits_may_swap_places_but_not_repeat(void **state) {
    Fixture *fixture = *state;
    const TerrainEdit first = {{CHUNK_SIDE, CHUNK_SIDE}, TILE};
    const TerrainEdit second = {{CHUNK_SIDE + TILE, CHUNK_SIDE}, TILE};
    chunked_terrain_apply(&fixture->terrain, first);
    chunked_terrain_apply(&fixture->terrain, second);
    chunked_terrain_apply(&fixture->other, second);
    chunked_terrain_apply(&fixture->other, first);
    assert_int_equal(
        memcmp(fixture->terrain.cells, fixture->other.cells, sizeof fixture->terrain.cells), 0);
    chunked_terrain_apply(&fixture->other, first);
    assert_memory_not_equal(fixture->terrain.cells[0], fixture->other.cells[0], CHUNK_BYTES);
    assert_memory_equal(fixture->terrain.cells[2], fixture->other.cells[2], CHUNK_BYTES);
}

static void a_full_table_of_player_records_fits_the_head(void **state) {
    Fixture *fixture = *state;
    SaveHead head = {.rules = {.map = MAP_LARGE, .score_limit = 255},
                     .player_records.count = MAX_PLAYER_RECORDS};
    for (uint8_t i = 0; i < MAX_PLAYER_RECORDS; i++) {
        head.player_records.list[i] =
            (PlayerRecord){UINT32_MAX - i, i, profile_make("fifteen letters", 1)};
    }
    save_write(fixture->bytes, &head, &fixture->terrain);

    SaveHead read;
    Problem problem;
    expect(save_read_head(fixture->bytes, SAVE_BYTES, &read, &problem), "%s", problem.text);
    const PlayerRecord *last = &read.player_records.list[MAX_PLAYER_RECORDS - 1];
    assert_int_equal(read.rules.score_limit, 255);
    assert_int_equal(last->key, UINT32_MAX - 63);
    assert_int_equal(last->score, 63);
    assert_int_equal(last->profile.team, 1);
    assert_string_equal(last->profile.name, "fifteen letters");
    assert_memory_equal(fixture->bytes + (size_t)8 * CHUNK_BYTES, fixture->terrain.cells[7],
                        CHUNK_BYTES);
}

static void one_wrong_bit_anywhere_is_refused(void **state) {
    Fixture *fixture = *state;
    save_write(fixture->bytes, &(SaveHead){.rules.map = MAP_LARGE}, &fixture->terrain);
    const struct {
        size_t at;
        const char *words;
    } cases[] = {
        {0, "not a netlab save"}, {12, "has format 3"},         {13, "damaged"},
        {21, "damaged"},          {CHUNK_BYTES - 1, "damaged"}, {SAVE_BYTES - 1, "damaged"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        SaveHead head;
        Problem problem;
        fixture->bytes[cases[i].at] ^= 2;
        assert_false(save_read_head(fixture->bytes, SAVE_BYTES, &head, &problem));
        assert_non_null(strstr(problem.text, cases[i].words));
        fixture->bytes[cases[i].at] ^= 2;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(edits_may_swap_places_but_not_repeat, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_full_table_of_player_records_fits_the_head, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(one_wrong_bit_anywhere_is_refused, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
