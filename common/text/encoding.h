/* Byte-order marks and line ends, and the decoding of text that is not saved as UTF-8. */
#ifndef TEXT_ENCODING_H
#define TEXT_ENCODING_H

#include "base/problem.h"

#include <stddef.h>

/* Says what is wrong with a text that has zero bytes in it. */
#define ENCODING_ADVICE                                                                            \
    "not text, mixes two encodings, or is UTF-16 with no byte-order mark; save it as UTF-8"

/* Where a text starts, after any UTF-8 byte-order mark. */
const char *encoding_past_mark(const char *text);

/* The length of the line end at `text`, or 0. It may be LF, CR, CR LF, or the CR CR LF that
 * converting a file twice leaves. */
size_t encoding_line_end_length(const char *text);

/* If the bytes start with the byte-order mark of UTF-16 or UTF-32, frees them, and puts UTF-8 in
 * their place with room for one more byte after it. Anything else is left alone.
 *
 * The program defines this, so that common/ needs no library. See grader/os/unicode.c. */
bool encoding_decode(char **bytes, size_t *size, Problem *problem);

#endif
