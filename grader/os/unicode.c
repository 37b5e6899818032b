#include "grader/os/unicode.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/ucnv.h>

const char *unicode_wide_encoding(const char *bytes, size_t size) {
    enum { LONGEST_MARK = 4 };
    UErrorCode error = U_ZERO_ERROR;
    const char *name =
        ucnv_detectUnicodeSignature(bytes, (int32_t)MIN(size, LONGEST_MARK), NULL, &error);
    return name != NULL && (g_str_has_prefix(name, "UTF-16") || g_str_has_prefix(name, "UTF-32"))
               ? name
               : NULL;
}

/* Half a character at the end is left out, since a file that is still being written can have one.
 * GLib allocates with malloc, so the caller can free the result as usual. */
static bool convert(char **bytes, size_t *size, const char *from, const char *to,
                    Problem *problem) {
    size_t read = 0;
    size_t written = 0;
    char *converted = g_convert(*bytes, (gssize)*size, to, from, &read, &written, NULL);
    if (converted == NULL) {
        return problem_set(problem, "it starts as %s, but byte %zu is not", from, read + 1);
    }
    free(*bytes);
    *bytes = converted;
    *size = written;
    return true;
}

bool encoding_decode(char **bytes, size_t *size, Problem *problem) {
    const char *encoding = unicode_wide_encoding(*bytes, *size);
    return encoding == NULL || convert(bytes, size, encoding, "UTF-8", problem);
}

bool unicode_encode(char **bytes, size_t *size, const char *encoding, Problem *problem) {
    return convert(bytes, size, "UTF-8", encoding, problem);
}
