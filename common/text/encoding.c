#include "text/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

const char *encoding_past_mark(const char *text) {
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) == 0 ? text + strlen(mark) : text;
}

size_t encoding_line_end_length(const char *text) {
    if (text[0] != '\r') {
        return text[0] == '\n';
    }
    const size_t length = text[1] == '\r' ? 2 : 1;
    return text[length] == '\n' ? length + 1 : 1;
}

/* Goes by the byte-order mark, or else by where the zeros are in the first two characters. */
const char *encoding_if_wide(const char *bytes, size_t size) {
    const bool has_four = size >= 4;
    if (size < 2) {
        return NULL;
    }
    if (has_four &&
        (memcmp(bytes, "\xff\xfe\0\0", 4) == 0 || memcmp(bytes, "\0\0\xfe\xff", 4) == 0)) {
        return bytes[0] != 0 ? "UTF-32LE" : "UTF-32BE";
    }
    if (has_four && bytes[1] == 0 && bytes[2] == 0 && (bytes[0] == 0) != (bytes[3] == 0)) {
        return bytes[0] != 0 ? "UTF-32LE" : "UTF-32BE";
    }
    if (memcmp(bytes, "\xff\xfe", 2) == 0 ||
        (has_four && bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0)) {
        return "UTF-16LE";
    }
    if (memcmp(bytes, "\xfe\xff", 2) == 0 ||
        (has_four && bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0)) {
        return "UTF-16BE";
    }
    return NULL;
}

static bool convert(char **bytes, size_t *size, const char *from, const char *to, size_t room,
                    Problem *problem) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        return problem_set(problem, "this system cannot convert %s to %s", from, to);
    }
    char *converted = malloc(room + 1);
    char *in = *bytes;
    char *out = converted;
    size_t in_left = *size;
    size_t out_left = room;

    /* EINVAL is half a character at the end, which a file that is still being written can have. */
    const bool is_done =
        converted != NULL &&
        (iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1 || errno == EINVAL);
    iconv_close(converter);
    if (!is_done) {
        free(converted);
        return problem_set(problem, "it starts as %s, but byte %zu is not", from,
                           *size - in_left + 1);
    }
    free(*bytes);
    *bytes = converted;
    *size = room - out_left;
    return true;
}

bool encoding_narrow(char **bytes, size_t *size, Problem *problem) {
    const char *encoding = encoding_if_wide(*bytes, *size);
    return encoding == NULL || convert(bytes, size, encoding, "UTF-8", *size / 2 * 3, problem);
}

bool encoding_widen(char **bytes, size_t *size, const char *encoding, Problem *problem) {
    return convert(bytes, size, "UTF-8", encoding, *size * 4, problem);
}
