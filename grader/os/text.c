#include "grader/os/text.h"

#include <glib.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

const char *text_keep(const char *text) {
    enum { BLOCK_BYTES = 16 * 1024 };
    static GStringChunk *pool;
    if (pool == NULL) {
        pool = g_string_chunk_new(BLOCK_BYTES);
    }
    return g_string_chunk_insert_const(pool, text);
}

const char *text_take(char *text) {
    const char *kept = text != NULL ? text_keep(text) : NULL;
    g_free(text);
    return kept;
}

const char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return text_take(text);
}

const char *text_quote(const char *word) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./,";
    const bool is_plain = word[0] != '\0' && word[strspn(word, plain)] == '\0';
    return is_plain ? text_keep(word) : text_take(g_shell_quote(word));
}

/* The length of the printable character at `bytes`, or 0 if there is none. */
static size_t printable_length(const char *bytes) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)bytes, -1, &code);
    const bool is_control =
        utf8proc_category(code) == UTF8PROC_CATEGORY_CC && code != '\n' && code != '\t';
    const bool is_banned_in_xml = code == 0xfffe || code == 0xffff;
    return length < 0 || is_control || is_banned_in_xml ? 0 : (size_t)length;
}

void text_make_safe(char *text) {
    while (*text != '\0') {
        const size_t length = printable_length(text);
        if (length == 0) {
            *text++ = '?';
        }
        text += length;
    }
}

const char *text_safe(const char *text) {
    char *copy = g_strdup(text);
    text_make_safe(copy);
    return text_take(copy);
}

bool text_starts(const char *text, const char *prefix) {
    return g_str_has_prefix(text, prefix);
}

bool text_ends(const char *text, const char *suffix) {
    return strlen(text) >= strlen(suffix) &&
           strcasecmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

char *text_take_line(char **rest) {
    char *line = *rest;
    if (*line == '\0') {
        return NULL;
    }
    const size_t length = strcspn(line, "\n");
    *rest = line + length + (line[length] == '\n');
    line[length - (length > 0 && line[length - 1] == '\r')] = '\0';
    return line;
}

size_t text_line_length(const char *text, size_t room) {
    size_t length = strcspn(text, " \n");
    while (text[length] == ' ') {
        const size_t longer = length + 1 + strcspn(text + length + 1, " \n");
        if (longer > room) {
            break;
        }
        length = longer;
    }
    return length;
}
