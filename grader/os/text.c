#include "grader/os/text.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

void text_add(Text *text, const char *format, ...) {
    const size_t used = strlen(text->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text->text + used, sizeof text->text - used, format, arguments);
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
static size_t printable_length(const unsigned char *bytes) {
    static const uint32_t smallest[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (bytes[0] < 0x80) {
        return (bytes[0] >= ' ' && bytes[0] != 0x7f) || bytes[0] == '\n' || bytes[0] == '\t';
    }
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4) {
        return 0;
    }
    const size_t length = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    const bool is_banned_in_xml = code == 0xfffe || code == 0xffff;
    return code >= smallest[length] && code <= 0x10ffff && !is_surrogate && !is_banned_in_xml
               ? length
               : 0;
}

void text_make_safe(char *text) {
    while (*text != '\0') {
        const size_t length = printable_length((const unsigned char *)text);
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
