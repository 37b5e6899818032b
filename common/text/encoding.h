/* Text that was saved with two or four bytes to a character, as PowerShell and Notepad can. */
#ifndef TEXT_ENCODING_H
#define TEXT_ENCODING_H

#include "base/problem.h"

#include <stddef.h>

/* Where a text starts, after any UTF-8 byte-order mark. */
const char *encoding_past_mark(const char *text);

/* The length of the line end at `text`, or 0. It may be LF, CR, CR LF, or the CR CR LF that
 * converting a file twice leaves. */
size_t encoding_line_end_length(const char *text);

/* If the bytes are UTF-16 or UTF-32, frees them, and puts UTF-8 in their place with room for one
 * more byte after it. Anything else is left alone. */
bool encoding_narrow(char **bytes, size_t *size, Problem *problem);

/* The name of the encoding that encoding_narrow would convert from, or NULL. */
const char *encoding_if_wide(const char *bytes, size_t size);

/* The way back, to the very same bytes. */
bool encoding_widen(char **bytes, size_t *size, const char *encoding, Problem *problem);

#endif
