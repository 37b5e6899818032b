/* Field tables, and the codec that runs one either way. */
#include "wire/codec.h"

#include "testing/expect.h"

#include <string.h>

typedef struct {
    uint8_t small;
    int8_t tilt;
    int16_t slope;
    uint16_t port;
    int32_t depth;
    uint32_t count;
    int64_t time;
    char name[4];
    int unlisted;
} Sample;

static const Field sample_fields[] = {
    UNSIGNED_FIELD(Sample, small, 4),
    SIGNED_FIELD(Sample, tilt, 4),
    SIGNED_FIELD(Sample, slope, 12),
    UNSIGNED_FIELD(Sample, port, 16),
    SIGNED_FIELD(Sample, depth, 20),
    UNSIGNED_FIELD(Sample, count, 32),
    SIGNED_FIELD(Sample, time, 64),
    TEXT_FIELD(Sample, name, 8),
    {0},
};

static const Sample sample = {9, -2, -3, 0xabcd, -4, 0xfedcba98, INT64_MIN, "hi", 0};
static const uint8_t sample_bytes[] = {0x9e, 0xff, 0xda, 0xbc, 0xdf, 0xff, 0xfc, 0xfe,
                                       0xdc, 0xba, 0x98, 0x80, 0,    0,    0,    0,
                                       0,    0,    0,    2,    'h',  'i'};
enum { LENGTH_AT = 19 };

static void a_table_writes_its_fields_in_order_with_no_gaps(void **state) {
    (void)state;
    uint8_t bytes[32];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    fields_write(&writer, sample_fields, &sample);
    assert_int_equal(bits_size(&writer), sizeof sample_bytes);
    assert_memory_equal(bytes, sample_bytes, sizeof sample_bytes);
}

static void reading_sets_the_listed_members_and_leaves_the_others(void **state) {
    (void)state;
    Sample copy = {.name = "old", .unlisted = 77};
    BitReader reader = bits_reader(sample_bytes, sizeof sample_bytes);
    assert_true(fields_read(&reader, sample_fields, &copy));
    assert_null(fields_difference(sample_fields, &copy, &sample));
    assert_string_equal(copy.name, "hi");
    assert_int_equal(copy.unlisted, 77);
}

static void a_value_keeps_its_sign_or_its_lack_of_one(void **state) {
    (void)state;
    const int64_t values[] = {9, -2, -3, 0xabcd, -4, 0xfedcba98, INT64_MIN};
    for (size_t i = 0; i < sizeof values / sizeof values[0]; i++) {
        assert_int_equal(field_value(&sample_fields[i], &sample), values[i]);
    }
}

static void the_first_difference_is_named(void **state) {
    (void)state;
    Sample other = sample;
    other.depth++;
    other.time++;
    assert_string_equal(fields_difference(sample_fields, &sample, &other)->name, "depth");
}

static void every_truncation_fails(void **state) {
    (void)state;
    for (size_t size = 0; size < sizeof sample_bytes; size++) {
        Sample copy;
        BitReader reader = bits_reader(sample_bytes, size);
        assert_false(fields_read(&reader, sample_fields, &copy));
        assert_string_equal(copy.name, "");
    }
}

static void a_text_that_is_too_long_for_its_array_is_refused(void **state) {
    (void)state;
    uint8_t bytes[32] = {0};
    memcpy(bytes, sample_bytes, sizeof sample_bytes);
    bytes[LENGTH_AT] = sizeof sample.name;
    Sample copy;
    BitReader reader = bits_reader(bytes, sizeof bytes);
    assert_false(fields_read(&reader, sample_fields, &copy));
    assert_string_equal(copy.name, "");
}

static void a_text_with_no_end_is_cut_to_what_can_be_read(void **state) {
    (void)state;
    uint8_t bytes[32];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    fields_write(&writer, sample_fields, &(Sample){.name = {'a', 'b', 'c', 'd'}});
    assert_int_equal(bits_size(&writer), LENGTH_AT + 4);
    assert_memory_equal(&bytes[LENGTH_AT], "\3abc", 4);
}

typedef struct {
    uint32_t size;
    uint8_t bytes[3];
} Blob;

static void code_blob(Codec codec, Blob *blob) {
    blob->size = codec_count(codec, blob->size, 3, sizeof blob->bytes);
    codec_align(codec);
    codec_bytes(codec, blob->bytes, blob->size);
    codec_align(codec);
}

static void one_function_both_writes_and_reads(void **state) {
    (void)state;
    uint8_t bytes[8];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    code_blob((Codec){.writer = &writer}, &(Blob){3, {7, 8, 9}});
    assert_int_equal(bits_size(&writer), 4);
    assert_memory_equal(bytes, "\x60\7\10\11", 4);

    Blob blob = {0};
    BitReader reader = bits_reader(bytes, 4);
    code_blob((Codec){.reader = &reader}, &blob);
    assert_true(bits_finished(&reader));
    assert_memory_equal(blob.bytes, "\7\10\11", 3);
}

static void a_count_over_its_limit_fails_either_way(void **state) {
    (void)state;
    uint8_t bytes[8] = {4 << 5};
    Blob blob = {0};
    BitReader reader = bits_reader(bytes, sizeof bytes);
    code_blob((Codec){.reader = &reader}, &blob);
    assert_false(bits_ok(&reader));
    assert_int_equal(blob.size, 0);

    BitWriter writer = bits_writer(bytes, sizeof bytes);
    code_blob((Codec){.writer = &writer}, &(Blob){.size = 4});
    assert_true(writer.failed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_writes_its_fields_in_order_with_no_gaps),
        cmocka_unit_test(reading_sets_the_listed_members_and_leaves_the_others),
        cmocka_unit_test(a_value_keeps_its_sign_or_its_lack_of_one),
        cmocka_unit_test(the_first_difference_is_named),
        cmocka_unit_test(every_truncation_fails),
        cmocka_unit_test(a_text_that_is_too_long_for_its_array_is_refused),
        cmocka_unit_test(a_text_with_no_end_is_cut_to_what_can_be_read),
        cmocka_unit_test(one_function_both_writes_and_reads),
        cmocka_unit_test(a_count_over_its_limit_fails_either_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
