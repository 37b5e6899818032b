/* The fingerprint. */
#include "base/hash.h"

#include "testing/expect.h"

static void every_bit_of_every_length_counts(void **state) {
    (void)state;
    uint8_t bytes[20] = {0};
    for (size_t size = 1; size <= sizeof bytes; size++) {
        const Hash of_zeros = hash_bytes(HASH_START, bytes, size);
        assert_int_not_equal(of_zeros, hash_bytes(HASH_START, bytes, size - 1));
        for (size_t bit = 0; bit < 8 * size; bit++) {
            bytes[bit / 8] = (uint8_t)(1U << bit % 8);
            assert_int_not_equal(hash_bytes(HASH_START, bytes, size), of_zeros);
            bytes[bit / 8] = 0;
        }
    }
}

static Hash of_both(const char *first, const char *second) {
    return hash_text(hash_text(HASH_START, first), second);
}

static void the_order_of_parts_and_the_cut_between_them_count(void **state) {
    (void)state;
    assert_int_not_equal(of_both("ab", "c"), of_both("c", "ab"));
    assert_int_not_equal(of_both("ab", "c"), of_both("a", "bc"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bit_of_every_length_counts),
        cmocka_unit_test(the_order_of_parts_and_the_cut_between_them_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
