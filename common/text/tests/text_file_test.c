/* One text, saved in many ways. */
#include "text/text_file.h"

#include "testing/scratch.h"
#include "text/encoding.h"

#define SAVED(bytes) bytes, sizeof(bytes) - 1

static void expect_the_text(const char *bytes, size_t size) {
    scratch_write_bytes("saved", bytes, size);
    TextFile file;
    Problem problem;
    expect(text_file_open(&file, "saved", 1, &problem), "%s", problem.text);
    assert_string_equal(text_file_next(&file), "a b");
    assert_int_equal(file.line, 1);
    assert_string_equal(text_file_next(&file), "\xc3\xa9");
    assert_int_equal(file.line, 3);
    assert_null(text_file_next(&file));
    text_file_rewind(&file);
    assert_string_equal(text_file_next(&file), "a b");
    text_file_close(&file);
}

static void line_ends_and_spaces_make_no_difference(void **state) {
    (void)state;
    expect_the_text(SAVED("a b\n\n\xc3\xa9"));
    expect_the_text(SAVED("a b\r\n\r\n\xc3\xa9\r\n\r\n\x1a"));
    expect_the_text(SAVED("a b\r\r\xc3\xa9\r"));
    expect_the_text(SAVED("a b\r\r\n\r\r\n\xc3\xa9\r\r\n"));
    expect_the_text(SAVED("  a\tb \n \t\n\xc3\xa9\xc2\xa0\n"));
    expect_the_text(SAVED("\033[01;31ma\033[m\033[K b\n\n\xc3\xa9\n"));
}

static void nor_does_the_encoding(void **state) {
    (void)state;
    expect_the_text(SAVED("\xef\xbb\xbf"
                          "a b\n\n\xc3\xa9\n"));
    expect_the_text(SAVED("\xff\xfe"
                          "a\0 \0b\0\n\0\n\0\xe9\0"));
    expect_the_text(SAVED("\xfe\xff\0a\0 \0b\0\n\0\n\0\xe9"));
    expect_the_text(SAVED("\xfe\xff\0a\0 \0b\0\n\0\n\0\xe9\0")); /* with half a character */
    expect_the_text(SAVED("\xff\xfe\0\0a\0\0\0 \0\0\0b\0\0\0\n\0\0\0\n\0\0\0\xe9\0\0\0"));
}

static void expect_refusal(const char *path, const char *message) {
    TextFile file;
    Problem problem;
    assert_false(text_file_open(&file, path, 1, &problem));
    assert_string_equal(problem.text, message);
}

static void what_is_not_a_text_file_is_refused_by_name(void **state) {
    (void)state;
    scratch_write_bytes("mixed", SAVED("plain\nw\0i\0d\0e\0"));
    expect_refusal("mixed", "mixed, line 2: this is " ENCODING_ADVICE);
    scratch_write_bytes("unmarked", SAVED("w\0i\0d\0e\0"));
    expect_refusal("unmarked", "unmarked, line 1: this is " ENCODING_ADVICE);
    scratch_write_bytes("broken", SAVED("\xff\xfe"
                                        "a\0\x00\xdc"
                                        "b\0"));
    expect_refusal("broken", "cannot read broken: it starts as UTF-16LE, but byte 5 is not");
    expect_refusal(".", "cannot read .: it is not an ordinary file");
    expect_refusal("missing", "cannot read missing: No such file or directory");
    assert_int_equal(truncate("mixed", 1024 * 1024 + 1), 0);
    expect_refusal("mixed", "mixed is over the limit of 1 MB");
}

static void a_byte_order_mark_alone_is_an_empty_file(void **state) {
    (void)state;
    static const char *const marks[] = {"\xff\xfe", "\xfe\xff", "\xef\xbb\xbf"};
    for (size_t i = 0; i < sizeof marks / sizeof marks[0]; i++) {
        TextFile file;
        Problem problem;
        scratch_write_bytes("empty", marks[i], strlen(marks[i]));
        expect(text_file_open(&file, "empty", 1, &problem), "%s", problem.text);
        assert_null(text_file_next(&file));
        text_file_close(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_and_spaces_make_no_difference),
        cmocka_unit_test(nor_does_the_encoding),
        cmocka_unit_test(what_is_not_a_text_file_is_refused_by_name),
        cmocka_unit_test(a_byte_order_mark_alone_is_an_empty_file),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
