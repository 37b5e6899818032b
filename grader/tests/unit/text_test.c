/* Messages of a limited size, and text that came from someone else. */
#include "base/integers.h"
#include "grader/os/text.h"
#include "testing/expect.h"

#include <string.h>

static void a_text_that_just_fits_is_whole(void **state) {
    (void)state;
    const Text text = text_format("%*s", TEXT_BYTES - 1, "end");
    assert_int_equal(strlen(text.text), TEXT_BYTES - 1);
    assert_true(text_ends(text.text, "end"));
}

static void a_text_that_is_too_long_is_marked_and_keeps_whole_characters(void **state) {
    (void)state;
    for (int offset = 0; offset < 3; offset++) {
        Text text = text_format("%*s", offset, "");
        for (int i = 0; i < TEXT_BYTES; i++) {
            text_add(&text, "\xe2\x82\xac"); /* the euro sign */
        }
        text_add(&text, "x");
        assert_true(text_ends(text.text, TEXT_CUT_MARK));
        text_make_safe(text.text);
        assert_null(strchr(text.text, '?'));
    }
}

static void only_printable_characters_are_safe(void **state) {
    (void)state;
    static const struct {
        const char *given, *safe;
    } cases[] = {
        {"a\tb\nc", "a\tb\nc"},       {"\xc3\xa9 \xf0\x9f\x98\x80", "\xc3\xa9 \xf0\x9f\x98\x80"},
        {"\033[2J\r\x7f", "?[2J??"},  {"\xc2\x9b", "??"}, /* a control character of two bytes */
        {"\xc0\xaf", "??"},                               /* an overlong slash */
        {"\xed\xa0\x80", "???"},                          /* a surrogate */
        {"\xef\xbf\xbe", "???"},                          /* not allowed in XML */
        {"\xf4\x90\x80\x80", "????"},                     /* above U+10FFFF */
        {"a\xe2\x82", "a??"},                             /* cut short */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = text_format("%s", cases[i].given);
        text_make_safe(text.text);
        assert_string_equal(text.text, cases[i].safe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_that_just_fits_is_whole),
        cmocka_unit_test(a_text_that_is_too_long_is_marked_and_keeps_whole_characters),
        cmocka_unit_test(only_printable_characters_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
