/* The bit writer and reader. */
#include "wire/bits.h"

#include "base/random.h"
#include "testing/expect.h"

#include <string.h>

static void
the_most_significant_bit_goes_first_and_the_last_byte_is_filled_with_zeros(void **state) {
    (void)state;
    uint8_t bytes[8];
    memset(bytes, 0xff, sizeof bytes);
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, 0x5, 3);
    bits_write(&writer, 0x01, 6);
    bits_write(&writer, 0x12345678, 32);
    assert_int_equal(bits_size(&writer), 6);
    assert_memory_equal(bytes, "\xa0\x89\x1a\x2b\x3c\x00\xff", 7);
}

static void a_value_that_is_too_wide_does_not_spill_into_its_neighbour(void **state) {
    (void)state;
    uint8_t byte = 0;
    BitWriter writer = bits_writer(&byte, 1);
    bits_write(&writer, 0, 2);
    bits_write(&writer, UINT32_MAX, 3);
    assert_int_equal(byte, 0x38);
}

static void signed_numbers_are_in_twos_complement(void **state) {
    (void)state;
    uint8_t bytes[13];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write_signed(&writer, -8, 4);
    bits_write_signed(&writer, 7, 4);
    bits_write_signed(&writer, INT32_MIN, 32);
    bits_write_i64(&writer, -2);
    assert_memory_equal(bytes, "\x87\x80\0\0\0\xff\xff\xff\xff\xff\xff\xff\xfe", sizeof bytes);

    BitReader reader = bits_reader(bytes, sizeof bytes);
    assert_int_equal(bits_read_signed(&reader, 4), -8);
    assert_int_equal(bits_read_signed(&reader, 4), 7);
    assert_int_equal(bits_read_signed(&reader, 32), INT32_MIN);
    assert_int_equal(bits_read_i64(&reader), -2);
}

static void a_full_writer_fails_and_stays_failed(void **state) {
    (void)state;
    uint8_t bytes[2];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, 0, 12);
    assert_false(writer.failed);
    bits_write_bytes(&writer, (const uint8_t *)"x", 1);
    bits_write(&writer, 1, 1);
    assert_true(writer.failed);
    assert_int_equal(writer.position, 12);
}

static void a_reader_that_runs_out_gives_zeros_and_stays_failed(void **state) {
    (void)state;
    const uint8_t bytes[] = {0xff, 0xff, 0xff, 0xff, 0xff};
    BitReader reader = bits_reader(bytes, sizeof bytes);
    assert_int_equal(bits_read_i64(&reader), 0);
    assert_int_equal(bits_read(&reader, 1), 0);
    assert_false(bits_ok(&reader));

    uint8_t copy[] = {1, 2, 3, 4, 5, 6};
    reader = bits_reader(bytes, sizeof bytes);
    bits_read_bytes(&reader, copy, sizeof copy);
    assert_memory_equal(copy, "\0\0\0\0\0\0", sizeof copy);
    assert_false(bits_ok(&reader));
}

static void a_reader_is_finished_once_no_whole_byte_is_left(void **state) {
    (void)state;
    const uint8_t bytes[] = {0, 0x7f};
    BitReader reader = bits_reader(bytes, sizeof bytes);
    bits_read(&reader, 8);
    assert_false(bits_finished(&reader));
    bits_read(&reader, 1);
    assert_true(bits_finished(&reader));
    bits_read(&reader, 8);
    assert_false(bits_finished(&reader));
}

enum { ITEMS = 12, MAX_BYTES = ITEMS * 24 };

/* One of each thing that can be written. */
typedef struct {
    unsigned width;
    uint32_t number;
    int32_t signed_number;
    int64_t wide;
    size_t size;
    uint8_t bytes[4];
} Item;

static Item random_item(Random *random) {
    Item item = {.width = (unsigned)random_between(random, 1, 32)};
    const int64_t half = INT64_C(1) << (item.width - 1);
    item.number = (uint32_t)random_between(random, 0, 2 * half - 1);
    item.signed_number = (int32_t)random_between(random, -half, half - 1);
    item.wide = (int64_t)random_u64(random);
    item.size = (size_t)random_between(random, 0, sizeof item.bytes);
    for (size_t i = 0; i < item.size; i++) {
        item.bytes[i] = (uint8_t)random_u32(random);
    }
    return item;
}

static size_t write_items(uint64_t seed, uint8_t bytes[MAX_BYTES]) {
    Random random = random_stream(seed, 0);
    BitWriter writer = bits_writer(bytes, MAX_BYTES);
    for (int i = 0; i < ITEMS; i++) {
        const Item item = random_item(&random);
        bits_write(&writer, item.number, item.width);
        bits_write_signed(&writer, item.signed_number, item.width);
        bits_write_i64(&writer, item.wide);
        bits_write_bytes(&writer, item.bytes, item.size);
    }
    assert_false(writer.failed);
    return bits_size(&writer);
}

/* Returns how many of the seed's items were read right. */
static int read_items(uint64_t seed, BitReader *reader) {
    Random random = random_stream(seed, 0);
    int right = 0;
    for (int i = 0; i < ITEMS; i++) {
        const Item item = random_item(&random);
        uint8_t bytes[sizeof item.bytes] = {0};
        const uint32_t number = bits_read(reader, item.width);
        const int32_t signed_number = bits_read_signed(reader, item.width);
        const int64_t wide = bits_read_i64(reader);
        bits_read_bytes(reader, bytes, item.size);
        right += number == item.number && signed_number == item.signed_number &&
                 wide == item.wide && memcmp(bytes, item.bytes, sizeof bytes) == 0;
    }
    return right;
}

static void whatever_is_written_is_read_back(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        uint8_t bytes[MAX_BYTES];
        BitReader reader = bits_reader(bytes, write_items(seed, bytes));
        expect(read_items(seed, &reader) == ITEMS, "seed %d read back wrong", (int)seed);
        assert_true(bits_finished(&reader));
    }
}

static void every_truncation_fails(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        uint8_t bytes[MAX_BYTES];
        const size_t whole = write_items(seed, bytes);
        for (size_t size = 0; size < whole; size++) {
            /* At the very end of its array, where the sanitizer sees a read that goes past it. */
            uint8_t cut[MAX_BYTES];
            BitReader reader = bits_reader(memcpy(cut + MAX_BYTES - size, bytes, size), size);
            read_items(seed, &reader);
            expect(!bits_ok(&reader), "%zu of %zu bytes were enough", size, whole);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_most_significant_bit_goes_first_and_the_last_byte_is_filled_with_zeros),
        cmocka_unit_test(a_value_that_is_too_wide_does_not_spill_into_its_neighbour),
        cmocka_unit_test(signed_numbers_are_in_twos_complement),
        cmocka_unit_test(a_full_writer_fails_and_stays_failed),
        cmocka_unit_test(a_reader_that_runs_out_gives_zeros_and_stays_failed),
        cmocka_unit_test(a_reader_is_finished_once_no_whole_byte_is_left),
        cmocka_unit_test(whatever_is_written_is_read_back),
        cmocka_unit_test(every_truncation_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
