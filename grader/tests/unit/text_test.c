/* The string pool, and text that came from someone else. */
#include "base/integers.h"
#include "grader/os/text.h"
#include "testing/expect.h"

#include <string.h>

static void a_long_text_is_whole(void **state) {
    (void)state;
    const char *text = text_format("%*s", 100000, "end");
    assert_int_equal(strlen(text), 100000);
    assert_true(text_ends(text, "end"));
}

static void equal_texts_are_stored_once(void **state) {
    (void)state;
    char changing[] = "lab 7";
    const char *kept = text_keep(changing);
    changing[4] = '8';
    assert_string_equal(kept, "lab 7");
    assert_ptr_equal(kept, text_format("lab %d", 7));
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
        assert_string_equal(text_safe(cases[i].given), cases[i].safe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_text_is_whole),
        cmocka_unit_test(equal_texts_are_stored_once),
        cmocka_unit_test(only_printable_characters_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
