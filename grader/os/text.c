#include "grader/os/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

/* Fills the text to its end, so that nothing can be added after the mark. */
static void mark_cut(Text *text) {
    const size_t mark = sizeof text->text - sizeof TEXT_CUT_MARK;
    size_t end = mark;
    while (end > 0 && ((unsigned char)text->text[end] & 0xc0) == 0x80) { /* inside a character */
        end--;
    }
    memset(&text->text[end], ' ', mark - end);
    memcpy(&text->text[mark], TEXT_CUT_MARK, sizeof TEXT_CUT_MARK);
}

__attribute__((format(printf, 2, 0))) static void append(Text *text, const char *format,
                                                         va_list arguments) {
    const size_t used = strlen(text->text);
    const size_t room = sizeof text->text - used;
    const int length = vsnprintf(text->text + used, room, format, arguments);
    if (length >= 0 && (size_t)length >= room) {
        mark_cut(text);
    }
}

Text text_format(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    append(&text, format, arguments);
    va_end(arguments);
    return text;
}

void text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(text, format, arguments);
    va_end(arguments);
}

void text_add_argument(Text *text, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./,";
    const char *space = text->text[0] != '\0' ? " " : "";
    if (word[0] != '\0' && word[strspn(word, plain)] == '\0') {
        text_add(text, "%s%s", space, word);
        return;
    }
    text_add(text, "%s'", space);
    for (; *word != '\0'; word++) {
        if (*word == '\'') {
            text_add(text, "'\\''");
        } else {
            text_add(text, "%c", *word);
        }
    }
    text_add(text, "'");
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

bool text_starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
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
