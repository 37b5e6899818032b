/* UTF-16 and UTF-32, as PowerShell, Notepad and Excel can save text. This module also defines
 * encoding_decode. */
#ifndef GRADER_OS_UNICODE_H
#define GRADER_OS_UNICODE_H

#include "text/encoding.h"

/* The encoding that encoding_decode would convert from, or NULL. */
const char *unicode_wide_encoding(const char *bytes, size_t size);

/* Undoes encoding_decode, to the very same bytes. */
bool unicode_encode(char **bytes, size_t *size, const char *encoding, Problem *problem);

#endif
