#include "text/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Goes by the byte-order mark, or else by where the zeros are in the first two characters. */
static const char *wide_encoding(const char *bytes, size_t size) {
    if (size < 4) {
        return NULL;
    }
    if (memcmp(bytes, "\xff\xfe\0\0", 4) == 0 || memcmp(bytes, "\0\0\xfe\xff", 4) == 0) {
        return "UTF-32";
    }
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || (bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0)) {
        return "UTF-16LE";
    }
    if (memcmp(bytes, "\xfe\xff", 2) == 0 || (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0)) {
        return "UTF-16BE";
    }
    return NULL;
}

bool encoding_narrow(char **bytes, size_t *size, Problem *problem) {
    const char *encoding = wide_encoding(*bytes, *size);
    if (encoding == NULL) {
        return true;
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return problem_set(problem, "this system cannot convert %s", encoding);
    }
    const size_t room = *size / 2 * 3;
    char *narrow = malloc(room + 1);
    char *in = *bytes;
    char *out = narrow;
    size_t in_left = *size;
    size_t out_left = room;

    /* EINVAL is half a character at the end, which a file that is still being written can have. */
    const bool converted =
        narrow != NULL &&
        (iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1 || errno == EINVAL);
    iconv_close(converter);
    if (!converted) {
        free(narrow);
        return problem_set(problem, "it starts as %s, but byte %zu is not", encoding,
                           *size - in_left + 1);
    }
    free(*bytes);
    *bytes = narrow;
    *size = room - out_left;
    return true;
}
