/* A short match is recorded, and played back whole, cut short, and damaged. */
#include "sim/recording.h"

#include "sim/tests/toy.h"

#include <string.h>

enum { FRAMES = 2, SEED = 77, START_BYTES = 15 };

static const RecordingNote a_note = {"7.6", 20 * MILLISECOND, 1, 0, "It was late."};

typedef struct {
    uint8_t bytes[4096];
    size_t size; /* without the note */
    size_t noted_size;
    Hash hash;
} RecordedBytes;

/* What came of playing a recording. */
typedef struct {
    bool refused;
    int frames;
    int64_t heard; /* by player 1, in the last frame */
    uint64_t seed;
    Hash hash;
    RecordingNote note;
    Problem problem;
} Showing;

static RecordedBytes record(void) {
    const Scenario scenario = {.players = 2, .duration_us = FRAMES * TICK_US};
    FILE *file = tmpfile();
    expect(file != NULL, "cannot make a temporary file");
    RecordedBytes recorded = {
        .hash = toy_match((RunPlan){.scenario = &scenario, .seed = SEED, .recording = file})};
    recorded.size = (size_t)ftell(file);
    recording_append_note(file, &a_note);
    rewind(file);
    recorded.noted_size = fread(recorded.bytes, 1, sizeof recorded.bytes, file);
    fclose(file);
    assert_int_in_range(recorded.noted_size, recorded.size + 1, sizeof recorded.bytes - 1);
    return recorded;
}

static Showing show(const RecordedBytes *recorded, size_t size) {
    FILE *file = tmpfile();
    expect(file != NULL, "cannot make a temporary file");
    assert_int_equal(fwrite(recorded->bytes, 1, size, file), size);
    rewind(file);
    Showing showing = {.refused = true};
    Playback *playback = playback_open(file, &showing.problem);
    if (playback != NULL) {
        for (; playback_next(playback); showing.frames++) {
            showing.heard = playback->frame.nodes[1].output.peer_status.playout;
        }
        showing.refused = playback->damaged;
        showing.seed = playback->info.seed;
        showing.hash = playback->hash;
        showing.note = playback->note;
        showing.problem = playback->problem;
    }
    playback_close(playback);
    fclose(file);
    return showing;
}

static void a_recording_plays_back_whole(void **state) {
    (void)state;
    const RecordedBytes recorded = record();
    const Showing showing = show(&recorded, recorded.size);
    assert_false(showing.refused);
    assert_int_equal(showing.frames, FRAMES);
    assert_int_equal(showing.heard, FRAMES - 1);
    assert_int_equal(showing.seed, SEED);
    assert_int_equal(showing.hash, recorded.hash);
    assert_string_equal(showing.note.check, "");
}

static void a_note_is_read_back(void **state) {
    (void)state;
    const RecordedBytes recorded = record();
    const Showing showing = show(&recorded, recorded.noted_size);
    assert_false(showing.refused);
    assert_string_equal(showing.note.check, a_note.check);
    assert_string_equal(showing.note.message, a_note.message);
    assert_int_equal(showing.note.at_us, a_note.at_us);
    assert_int_equal(showing.note.node, a_note.node);
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    const RecordedBytes recorded = record();
    for (size_t size = 0; size < recorded.noted_size; size++) {
        const Showing showing = show(&recorded, size);
        const bool is_whole = size == recorded.size;
        expect(showing.refused != is_whole, "wrong about the first %zu bytes of %zu", size,
               recorded.size);
        assert_int_equal(showing.problem.text[0] == '\0', is_whole);
    }
}

static void every_flipped_byte_is_refused(void **state) {
    (void)state;
    RecordedBytes recorded = record();
    for (size_t at = 0; at < recorded.noted_size; at++) {
        recorded.bytes[at] ^= 0xFF;
        const Showing showing = show(&recorded, recorded.noted_size);
        recorded.bytes[at] ^= 0xFF;
        expect(showing.refused, "byte %zu of %zu was flipped unnoticed", at, recorded.noted_size);
    }
}

static void another_format_is_refused_by_its_number(void **state) {
    (void)state;
    RecordedBytes recorded = record();
    recorded.bytes[START_BYTES - 1] = 200;
    const Showing showing = show(&recorded, recorded.size);
    assert_true(showing.refused);
    assert_non_null(strstr(showing.problem.text, "format 200"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_plays_back_whole),
        cmocka_unit_test(a_note_is_read_back),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(every_flipped_byte_is_refused),
        cmocka_unit_test(another_format_is_refused_by_its_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
