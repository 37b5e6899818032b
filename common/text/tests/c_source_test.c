#include "text/c_source.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* The size of a literal cannot be found from a pointer, since it may hold a NUL. */
#define BYTES(literal) literal, sizeof(literal) - 1

static void expect_text(const char *saved, size_t size, const char *expected) {
    char *bytes = calloc(size + 1, 1);
    assert_non_null(bytes);
    memcpy(bytes, saved, size);
    Problem problem;
    assert_true(c_source_normalize(&bytes, &size, &problem));
    assert_string_equal(bytes, expected);
    assert_int_equal(size, strlen(expected));
    free(bytes);
}

static void encodings_and_line_ends_become_one_form(void **state) {
    (void)state;
    expect_text(BYTES("\xff\xfex\0\r\0\n\0"), "x\n");
    expect_text(BYTES("\xff\xfe\0\0x\0\0\0y\0\0\0"), "xy");
    expect_text(BYTES("\xef\xbb\xbfw\rx\r\ny\r\r\nz"), "w\nx\ny\nz");
    expect_text(BYTES("x\n\x1a\r\n\0\0\0"), "x\n");
    expect_text(BYTES("x\0 y z"), "x  y z");
    expect_text(BYTES(""), "");
}

static void pasted_characters_change_only_outside_literals_and_comments(void **state) {
    (void)state;
    expect_text(BYTES(u8"int\u00a0x\u200b = \u22121; puts(\u201cx\u201d);"),
                "int x = -1; puts(\"x\");");
    expect_text(BYTES("int\xa0x;"), "int x;");
    expect_text(BYTES(u8"'\"' \"\\\"\u00a0\" /*\u00a0*/ \u00e0"),
                u8"'\"' \"\\\"\u00a0\" /*\u00a0*/ \u00e0");
}

static void mark_quoted_name(void *context, Include *include) {
    ++*(int *)context;
    include->name[0] = include->is_quoted ? 'Q' : 'A';
}

static void only_real_includes_are_visited(void **state) {
    (void)state;
    int count = 0;
    char *mapped =
        c_source_map_includes(" # include/**/\"a\\b.h\"\n// #include \"c.h\"\n\"#include "
                              "<d.h>\"\n#include <e.h>\n#include \"f",
                              mark_quoted_name, &count);
    assert_string_equal(mapped, " # include/**/\"Q/b.h\"\n// #include \"c.h\"\n\"#include "
                                "<d.h>\"\n#include <A.h>\n#include \"f");
    assert_int_equal(count, 2);
    free(mapped);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encodings_and_line_ends_become_one_form),
        cmocka_unit_test(pasted_characters_change_only_outside_literals_and_comments),
        cmocka_unit_test(only_real_includes_are_visited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
